BEGIN TRANSACTION;
CREATE TABLE "captures" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "agent_id" integer NOT NULL,
  "position" integer NOT NULL,
  "digest" text NOT NULL,
  "frozen_at" datetime NOT NULL,
  "source" text NOT NULL,
  "revision" integer NOT NULL,
  "manifest_id" integer NOT NULL,
  "recipe" text NOT NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "captures_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "captures" VALUES(1,5,1,'sha256:425869169c83c452d2679e4fcd87c7df1e5e52d1e4b251655e610e4cecf9d619',1799072397546979,'standing',2,21,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',2);
INSERT INTO "captures" VALUES(2,5,1,'sha256:5988f8ac16511ea846965bbb6fde7a9c86b22e17e12d9c1e2694645975d40b6d',1799072397587401,'standing',2,30,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',1);
INSERT INTO "captures" VALUES(3,5,2,'sha256:506e16607f6e45b4e0c939539515f78346113cf0e912c94dfe30edde07b30d94',1799072397612597,'standing',2,33,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Bob Ünal","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1}}',1);
INSERT INTO "captures" VALUES(4,5,3,'sha256:0e9389d761a0cc9e487b772bbdae8fca7a18cdb4b2b8300cfe4fd2671d5c4236',1799072397655536,'standing',2,35,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":2}}',1);
INSERT INTO "captures" VALUES(5,5,4,'sha256:e002f1e68d7f2654041a95fdbd7d231037bf24284bcc9e09c86f97a53e73cac2',1799072397667759,'standing',2,35,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":3}}',1);
INSERT INTO "captures" VALUES(6,5,1,'sha256:0818743c330ed24a5cb898fc73dfa20b1f1174350a9aa2c9bcd4118a4b3a1038',1799072397682038,'standing',2,39,'{"format":1,"configuration":8,"tools":37,"environment":38,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',3);
INSERT INTO "captures" VALUES(7,5,1,'sha256:03f3dca43d8c220b05bd6337cff8cae10807ce37d2b7524371cee24148fd23f1',1799072397701114,'standing',2,39,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',4);
INSERT INTO "captures" VALUES(8,5,1,'sha256:f2896e99b3d101da707fa0567f6bee390cceb23e065732604f779260c247bdbc',1799072397703587,'inherited',0,39,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"child"}}',5);
INSERT INTO "captures" VALUES(9,5,1,'sha256:3ea3e0013f8182a91b652aaf91688fb4ba8806d58cd77275a0fecf696fe20a6d',1799072397715218,'preset',0,44,'{"format":1,"configuration":14,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',6);
INSERT INTO "captures" VALUES(10,5,1,'sha256:9a83d61537d01dee4fe3ef80b3cb230b2d8571eb9d627e080e1e0b3b4287a0b9',1799072397737961,'inline',0,47,'{"format":1,"configuration":46,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',7);
INSERT INTO "captures" VALUES(11,5,1,'sha256:b59a2032ae675d2a1c371f31c58ae6b56ef44e2dcfe9b4298b4d7382318ad5f7',1799072397747365,'inline',0,49,'{"format":1,"configuration":48,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',8);
INSERT INTO "captures" VALUES(12,6,1,'sha256:388544168517deefe9831e9e04db9208e25f4271c1a93fc6f91149a006f335d8',1799072397752349,'standing',1,50,'{"format":1,"configuration":11,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',9);
INSERT INTO "captures" VALUES(13,6,1,'sha256:04773ef8aad884e24279c54649f1a3dacbf3e9ed0b467084acd393be118824c8',1799072397782036,'standing',1,50,'{"format":1,"configuration":11,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',10);
INSERT INTO "captures" VALUES(14,6,2,'sha256:3e2956023f235a90b682b64b69b17dc617f31182b1010248e669092f49bc411c',1799072397785760,'standing',1,50,'{"format":1,"configuration":11,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1}}',10);
INSERT INTO "captures" VALUES(15,6,3,'sha256:9305ddbbb602dedfdd9ee50fd71b704c0aa6bb4df46df8406bb0e146fef12fd2',1799072397788314,'standing',1,50,'{"format":1,"configuration":11,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":2}}',10);
INSERT INTO "captures" VALUES(16,6,4,'sha256:48f212caae49b30d049f4bc516dd2c241ff87d893a28ea4874102a6b118b1228',1799072397791021,'standing',1,52,'{"format":1,"configuration":11,"history":{"from":1,"to":2,"room":174996}}',10);
INSERT INTO "captures" VALUES(17,6,5,'sha256:304a108d137af02415b92fb021abc59668bfe5ad48f5791315562d29dd27f248',1799072397793810,'standing',1,50,'{"format":1,"configuration":11,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"summary":4,"from":3,"to":3}}',10);
INSERT INTO "captures" VALUES(18,5,1,'sha256:3f9e151606e8992afdd7d8c0ed30057bcf4f5fc6b6ad23adf0e5f9d1810eaac4',1799072397803300,'standing',2,39,'{"format":1,"configuration":8,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',11);
CREATE TABLE "changes" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "sequence" integer NOT NULL,
  "author_id" integer NOT NULL,
  "token_label" text NULL,
  "message" text NULL,
  "committed_at" datetime NOT NULL,
  "changed" bool NOT NULL,
  "declared" bool NOT NULL,
  "revision" integer NOT NULL,
  "heads" text NOT NULL,
  "owner_id" integer NOT NULL,
  CONSTRAINT "changes_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "changes" VALUES(1,1,5,NULL,'Start',1799072397522871,1,1,1,'[{"slot":"system_prompt","document":1,"version":1,"sequence":1}]',5);
INSERT INTO "changes" VALUES(2,2,5,NULL,'Add tools',1799072397525975,1,1,2,'[{"slot":"system_prompt","document":1,"version":2,"sequence":2}]',5);
INSERT INTO "changes" VALUES(3,1,6,NULL,NULL,1799072397528205,1,1,1,'[{"slot":"system_prompt","document":2,"version":1,"sequence":1},{"slot":"summarizer","document":3,"version":1,"sequence":1}]',6);
INSERT INTO "changes" VALUES(4,1,5,NULL,NULL,1799072397531050,1,1,1,'[{"slot":"system_prompt","document":4,"version":1,"sequence":1}]',8);
INSERT INTO "changes" VALUES(5,2,5,NULL,NULL,1799072397534022,0,1,2,'[{"slot":"system_prompt","document":4,"version":2,"sequence":2}]',8);
INSERT INTO "changes" VALUES(6,1,2,NULL,NULL,1799072397540220,1,0,0,'[{"slot":"character","document":5,"version":1,"sequence":1}]',7);
INSERT INTO "changes" VALUES(7,1,2,NULL,NULL,1799072397541767,1,0,0,'[{"slot":"persona","document":6,"version":1,"sequence":1}]',2);
INSERT INTO "changes" VALUES(8,2,2,NULL,'Drop the code',1799072397562836,1,0,0,'[{"slot":"persona","document":6,"version":2,"sequence":2}]',2);
INSERT INTO "changes" VALUES(9,3,2,NULL,'It held a code',1799072397564405,1,0,0,'[{"slot":"persona","document":6,"version":2,"sequence":2}]',2);
CREATE TABLE "contents" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL DEFAULT (0),
  "prose" bool NOT NULL,
  "digest" text NULL,
  "folded" text NULL,
  "body" text NULL,
  "owner_id" integer NOT NULL,
  CONSTRAINT "contents_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "contents" VALUES(1,0,0,'sha256:7948fb2e63d8576c26bc3bd788a334471ccb5e24469673717b0ad619cb873852',NULL,'{"tools":[{"name":"bash"},{"name":"review"}]}',5);
INSERT INTO "contents" VALUES(2,0,0,'sha256:823bbea2bc029af2e6982c7f4c443577b0b8130f53430b9ac1c173a2016bc9cd',NULL,'{"tools":[{"name":"bash"}]}',6);
INSERT INTO "contents" VALUES(3,0,0,'sha256:53ebfea165400e571ce7126fd1c36ba03883eece441d1a7fc4256b0e1481cfed',NULL,'{"tools":[{"name":"read","description":"Read a file.","input_schema":{"type":"object"}}],"environment":{"os":"linux"}}',2);
INSERT INTO "contents" VALUES(4,0,0,'sha256:9f12cda55e0cd6f5cc93fc47e0f9b5c0e6d8bd18c1234b996601031336cdc598',NULL,'{"tools":[{"name":"weather"}]}',2);
INSERT INTO "contents" VALUES(5,0,1,'sha256:259f6dda047391b2a44f0f61fe869e4e8acd201a061901af822e8a6dcaed3eeb','you are {{agent}}.','You are {{agent}}.',5);
INSERT INTO "contents" VALUES(6,0,0,'sha256:c39a1a84a2aeaed00a8fa68ebf31bf323f84384c92acdd2fb9ff286d0b1f9bc9',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(7,0,1,'sha256:03a6904e45822cb67e84eee05be92fceea2f6f0ddfc2677b6f190e9eaf2d937f','you are {{agent}} of {{workspace}}. today is {{date}}.
help {{user}}.
','You are {{agent}} of {{workspace}}. Today is {{date}}.
Help {{user}}.
',5);
INSERT INTO "contents" VALUES(8,0,0,'sha256:33e29076d94b59e2fb6dedf25c765fb78ef0f8fd528b6740a7a6228e7933772b',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":["nexus.memory.write","nexus.memory.grep","nexus.graph.delegate_task"],"runner_executor_public_ids":["01a2e112-38cb-7f07-a23e-ddd9326d96c8"],"runner_tool_names":null,"approval_mode":"rules","approval_rules":[{"tool":"bash","verdict":"deny","path":"command","match":"rm *","reason":"Nothing is deleted here."},{"tool":"bash","verdict":"ask","path":"command","match":"git push*"},{"tool":"*","verdict":"allow"}],"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":["lab/spare"]}',5);
INSERT INTO "contents" VALUES(9,0,1,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e','be brief.','Be brief.',6);
INSERT INTO "contents" VALUES(10,0,1,'sha256:b8677196017272496e9c4668dca4aad430d0efaaa01573cd5f20e9cce96b1570','keep every decision.','Keep every decision.',6);
INSERT INTO "contents" VALUES(11,0,0,'sha256:3c29174b3b69c90b679ddca8a889e5385cf29ec6a612d46b71ec41649f21a479',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":{"bindings":[]},"conversation_reach":null,"compaction_policy":{"mode":"kernel","model":"lab/large"},"lifecycle_hooks":null,"default_model":"lab/small","fallback_models":[]}',6);
INSERT INTO "contents" VALUES(12,0,1,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17','find the flaw.','Find the flaw.',8);
INSERT INTO "contents" VALUES(13,0,0,'sha256:828700475ab9eb54ddb3010ed881e83709818246a1854e1b3ba04cf5ca33557b',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/spare","fallback_models":[]}',8);
INSERT INTO "contents" VALUES(14,0,0,'sha256:2ce89f5e78d8214e20e2d36c1d850006231a72b52d5a31b550dcd0c056fa1364',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":{"stop":{"tool":"review","timeout_ms":300000,"max_continuations":2}},"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(15,0,1,'sha256:8c384f369445ee0f0e70f305dc1b60d57932ab5166307b8729fe2504c566673e','check twice.','Check twice.',5);
INSERT INTO "contents" VALUES(16,0,1,'sha256:6a8b5f789b7e0067e0c7a60e59f55151ef11f234071cb364d9cf06726fe5d286','check twice, {{user}}.','Check twice, {{user}}.',5);
INSERT INTO "contents" VALUES(17,0,1,'sha256:29fd2146ff50a2fec0a2bb57458c4db52c23a315ceedbe6600e931541d242c2b','un atelier où l''on écrit 日本語 🙂.','Un atelier où l''on écrit 日本語 🙂.',7);
INSERT INTO "contents" VALUES(18,0,1,NULL,NULL,NULL,2);
INSERT INTO "contents" VALUES(19,0,0,'sha256:d321f2367834226fbb9faaf9e5294542f627ee276b2b3295c38fc39a9e84eb36',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"type":"function","function":{"name":"delegate_task","description":"Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The copy sees nothing of this conversation."},"model":{"type":"string","description":"The model to use, as provider/model. Leave it out to use yours."},"wait":{"type":"boolean","description":"If true, the answer is this call''s result. Otherwise it arrives later, as a message."},"tools":{"type":"array","description":"The names of those of your tools that the copy may use. Leave it out to allow all.","items":{"type":"string"}}},"required":["prompt"]}}},{"type":"function","function":{"name":"memory_grep","description":"Find the lines of memory documents that match a pattern.","parameters":{"type":"object","properties":{"pattern":{"type":"string","description":"A regular expression, in RE2 syntax."},"path":{"type":"string","description":"A root, or a root and a folder, to keep to: agent/notes. Leave it out for all."},"ignore_case":{"type":"boolean","description":"Whether to match in any letter case."},"limit":{"type":"integer","description":"The most lines to return.","minimum":1}},"required":["pattern"]}}},{"type":"function","function":{"name":"memory_write","description":"Create a memory document, or replace all of one.","parameters":{"type":"object","properties":{"path":{"type":"string","description":"The document''s root (conversation, workspace, agent or speaker), a slash, and its path there: agent/notes.md."},"content":{"type":"string","description":"The document''s whole text."}},"required":["path","content"]}}}]',5);
INSERT INTO "contents" VALUES(20,0,0,'sha256:748f66ccd80e11e7886a8ce6fa6ba7c4a5df86ad7dd68b44d54fbb8da8e279ea',NULL,'{"default_runner_executor_public_id":null,"executors":[],"runner_candidates":[{"runner_executor_public_id":"01a2e112-38cb-7f07-a23e-ddd9326d96c8","display_name":"runner","environment":{"os":"linux"}}]}',5);
INSERT INTO "contents" VALUES(21,0,0,'sha256:69157b87df0ab8a785dc0f9f9cd1ce2e787d94be0e0ce96da4249d6ed4753ed8',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":18,"role":"system","version":{"of":6,"number":1},"slot":"persona"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(22,0,0,'sha256:0efe93539cf717c101c0e3fec0362528e27f0cbaf8f103da07f4da6c673bebf4',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000},"progress":{"identity":"lab/large"}}',5);
INSERT INTO "contents" VALUES(23,0,1,'sha256:66816ea51bae7084b9ac1e80b90204f6ffcf2b1dc4f37ceb16609583d68c4087','{{user}} likes the conclusion first.','{{user}} likes the conclusion first.',2);
INSERT INTO "contents" VALUES(24,0,1,'sha256:ddc1aab06d757b564edd8f8b3d2bd83ffaa36c156f2249fc2cf95300f7c4942f','ship on friday.','Ship on Friday.',7);
INSERT INTO "contents" VALUES(25,0,1,'sha256:27474f53868fd03738ea87ebac1bdef54453d95527b0c95b9c7bda025ca3d2bb','ship on monday.','Ship on Monday.',7);
INSERT INTO "contents" VALUES(26,1,1,'sha256:c6a98bbf2161712ca29f35eea21c1fade1c2cbbf0a984f0a57b104a349299bfa','version 2.1','Version 2.1',7);
INSERT INTO "contents" VALUES(27,0,1,'sha256:7e40e2c27026a10867c3ac60e0a53316762173d9e74b82ae645f694f7ef5791e','thé, no milk.','Thé, no milk.',2);
INSERT INTO "contents" VALUES(28,0,1,'sha256:10b86beba1437c793a1b3be6d91e6465bbb2abe40946112e0bf4b351d9855692','obsolete.','Obsolete.',7);
INSERT INTO "contents" VALUES(29,0,1,'sha256:ce3477a7f6d60e47d836049f6676d0989e5f330dab58323f52edcceae060c3da','tag, then push.','Tag, then push.',5);
INSERT INTO "contents" VALUES(30,0,0,'sha256:4af059f65d0e8e503d96c071303234bd350663c8e02cab9c0edfe4224dc34c1c',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":26,"version":{"of":8,"number":1},"scope":"conversation","path":"notes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(31,0,0,'sha256:6241563139446351d5d5991c14bcc44513be25942a56b6d70e5ca013524201c5',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"max_output_tokens":4000,"provider_options":{"temperature":0.50},"route":{"model":"lab/large","credential":"LAB_KEY","reasoning_enabled":true,"reasoning_effort":"high","context_window":200000,"max_output_tokens":8000},"progress":{"identity":"lab/large","effort":"high"}}',5);
INSERT INTO "contents" VALUES(32,1,1,'sha256:51afaf47717ad8a7802cc9a9472fccc899ec51446598b059ee76075e4dcd51fc','version 2.1: tests pass','Version 2.1: tests pass',7);
INSERT INTO "contents" VALUES(33,0,0,'sha256:9bc24a291351476aac2a673c64da18d9977bb590cce5baf3e8958618d0cd6a1d',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":32,"version":{"of":8,"number":2},"scope":"conversation","path":"notes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read"}]}',5);
INSERT INTO "contents" VALUES(34,0,0,'sha256:45421ff0755e50c4fe6ea5adb29d931161ca1d37e0ef1bfa091bd8a043f83066',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000},"attempts":[{"model":"lab/large","outcome":"blocked","at":"2027-01-04T14:19:57.622398Z"}],"progress":{"identity":"lab/large","streak":1,"reports":[{"kind":"blocked","recovery":{"action":"give_up","failure":"blocked"}}]}}',5);
INSERT INTO "contents" VALUES(35,0,0,'sha256:ede4a1e1b7f3f4d5b4caa8dd05b35e28378f46dd4117ac7426f55b5f42dd8ed4',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":32,"version":{"of":8,"number":2},"scope":"conversation","path":"notes.md"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(36,0,0,'sha256:21500dc36922edb60fddf7009e57ab2e7c24a9a917ab07ba1312e4cc69de5161',NULL,'{"selection":{"source":"default","model":"lab/spare","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"lab/spare"}}',5);
INSERT INTO "contents" VALUES(37,0,0,'sha256:2be9ce409f7bf8fd542f020fe983ce7c073705d0dde3a1a422cf53ee3b5f02e6',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"type":"function","function":{"name":"delegate_task","description":"Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The copy sees nothing of this conversation."},"model":{"type":"string","description":"The model to use, as provider/model. Leave it out to use yours."},"wait":{"type":"boolean","description":"If true, the answer is this call''s result. Otherwise it arrives later, as a message."},"tools":{"type":"array","description":"The names of those of your tools that the copy may use. Leave it out to allow all.","items":{"type":"string"}}},"required":["prompt"]}}},{"type":"function","function":{"name":"memory_grep","description":"Find the lines of memory documents that match a pattern.","parameters":{"type":"object","properties":{"pattern":{"type":"string","description":"A regular expression, in RE2 syntax."},"path":{"type":"string","description":"A root, or a root and a folder, to keep to: agent/notes. Leave it out for all."},"ignore_case":{"type":"boolean","description":"Whether to match in any letter case."},"limit":{"type":"integer","description":"The most lines to return.","minimum":1}},"required":["pattern"]}}},{"type":"function","function":{"name":"memory_write","description":"Create a memory document, or replace all of one.","parameters":{"type":"object","properties":{"path":{"type":"string","description":"The document''s root (conversation, workspace, agent or speaker), a slash, and its path there: agent/notes.md."},"content":{"type":"string","description":"The document''s whole text."}},"required":["path","content"]}}},{"type":"function","function":{"name":"read","description":"Read a file.","parameters":{"type":"object"}},"route":{"kind":"runner","runner_executor_public_id":"01a2e112-38cb-7f07-a23e-ddd9326d96c8","tool_name":"read"},"defer_loading":true}]',5);
INSERT INTO "contents" VALUES(38,0,0,'sha256:24e980d9955d69678ae262d1bcc9c4c10a6824843492a66e49ce05c6f2f6769d',NULL,'{"default_runner_executor_public_id":"01a2e112-38cb-7f07-a23e-ddd9326d96c8","executors":[{"runner_executor_public_id":"01a2e112-38cb-7f07-a23e-ddd9326d96c8","display_name":"runner","environment":{"os":"linux"}}],"runner_candidates":[{"runner_executor_public_id":"01a2e112-38cb-7f07-a23e-ddd9326d96c8","display_name":"runner","environment":{"os":"linux"}}]}',5);
INSERT INTO "contents" VALUES(39,0,0,'sha256:ea488b7ce574dbebe998868bb8c68cc29f5b353344d74430575f2193d773d53b',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(40,0,0,'sha256:92cadb9e38b1c68f814411c6840527ba05a3fe72b81f8f8805af39958f0760e1',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000},"attempts":[{"model":"lab/large","outcome":"transient","at":"2027-01-04T14:19:57.69073Z"}],"progress":{"identity":"lab/large","streak":1,"reports":[{"kind":"transient","recovery":{"action":"retry","retry_after_ms":500}}]}}',5);
INSERT INTO "contents" VALUES(41,0,0,'sha256:9d06ab33907b99f308eaec8a2f07e4902cbd55abfc8e22c4b19b46cede0dea32',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"attempts":[{"model":"lab/large","outcome":"transient","at":"2027-01-04T14:19:57.69073Z"},{"model":"lab/large","outcome":"unavailable","at":"2027-01-04T14:19:57.692445Z"}],"progress":{"identity":"lab/large","next":1,"reports":[{"kind":"transient","recovery":{"action":"retry","retry_after_ms":500}},{"kind":"unavailable","recovery":{"action":"switch"}}]}}',5);
INSERT INTO "contents" VALUES(42,0,0,'sha256:1b6cc834efac6972776bc11436043ff214a431c5d80f44f4d80ea5d8e11f8743',NULL,'{"selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000},"progress":{"identity":"lab/large"}}',5);
INSERT INTO "contents" VALUES(44,0,0,'sha256:8aac882bfecb9d36d016fc39922f98721562c34ab3e277732ecf11e9efa7d8bd',NULL,'{"entries":[{"content":16,"role":"system","slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(45,0,0,'sha256:9036dbcec944066967cebb375106aa90720daeea477057e1191105ccff0325a5',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000},"progress":{"identity":"lab/large"}}',5);
INSERT INTO "contents" VALUES(46,0,0,'sha256:eafe8a1c2cf0f189ebf9177f6015735ecd1b4b7a63ab1fccb54d6d671f134302',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":"raw","prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(47,0,0,'sha256:6c52e575a3cc6a08eb4a4c02027da0a351a5f16343be1c7941923cab66d04bf1',NULL,'{"entries":[],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(48,0,0,'sha256:4183cce4dbc2b0b0a72c17582d57167b5436e66758e779bf9eaffbf186113d5d',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":"assembly","prompt_template":{"variables":{"tone":"brief"},"blocks":[{"type":"slot","slot":"persona"},{"type":"history"},{"type":"inline","role":"developer","text":"Be {{tone}}."},{"type":"input"}]},"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(49,0,0,'sha256:e300cad4c445711bc5f9497717400b713935ecd4c55ab49399b9006a815c5c90',NULL,'{"entries":[{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(50,0,0,'sha256:bcf0ff56f3650eee2c6614968e34edde024d2fbb8b5ef7fc0810bfa14f862b0b',NULL,'{"entries":[{"content":9,"role":"developer","version":{"of":2,"number":1},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"}],"bindings":[],"summarizer":{"content":10,"role":"system","version":{"of":3,"number":1}}}',6);
INSERT INTO "contents" VALUES(51,0,0,'sha256:6f7c3d73d6675171097a64d9660ba05ad265c8e0c9ffbb0d06b4591f89915e3f',NULL,'{"selection":{"source":"default","model":"lab/small","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/small","credential":"LAB_KEY","context_window":1000},"progress":{"identity":"lab/small"}}',6);
INSERT INTO "contents" VALUES(52,0,0,'sha256:a407ec40038291ee185e8240e0b806261f03d1cd0ad4d56ec7e4fdf9a01735ff',NULL,'{"entries":[{"content":10,"role":"system","version":{"of":3,"number":1},"slot":"summarizer"}],"bindings":[]}',6);
INSERT INTO "contents" VALUES(53,0,0,'sha256:9036dbcec944066967cebb375106aa90720daeea477057e1191105ccff0325a5',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000},"progress":{"identity":"lab/large"}}',6);
CREATE TABLE "conversations" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "public_id" uuid NOT NULL,
  "creator_id" integer NOT NULL,
  "answerer_id" integer NOT NULL,
  "parent_id" integer NOT NULL DEFAULT (0),
  "root_id" integer NOT NULL DEFAULT (0),
  "depth" integer NOT NULL DEFAULT (0),
  "title" text NULL,
  "created_at" datetime NOT NULL,
  "workspace_id" integer NOT NULL, "sequence" integer NOT NULL DEFAULT (0),
  CONSTRAINT "conversations_owners_workspace" FOREIGN KEY ("workspace_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "conversations" VALUES(1,'01a2e112-38e7-7733-b683-ddbab8470ffa',2,5,0,0,0,'Release',1799072397543472,7,30);
INSERT INTO "conversations" VALUES(2,'01a2e112-38e8-7e4f-9e20-1e433a233190',2,5,0,0,0,'Redacted',1799072397544938,7,5);
INSERT INTO "conversations" VALUES(3,'01a2e112-396e-7c74-94ee-537015549298',2,5,0,0,0,'Fallback',1799072397678816,7,10);
INSERT INTO "conversations" VALUES(4,'01a2e112-3983-7a48-8fd4-75f285f9bb01',2,5,0,0,0,'Delegation',1799072397699674,7,7);
INSERT INTO "conversations" VALUES(5,'01a2e112-3987-7d50-91b2-231e4edf3e5c',2,5,4,4,1,NULL,1799072397703873,7,0);
INSERT INTO "conversations" VALUES(6,'01a2e112-3991-7c8b-94f6-69cbc2ed27a4',2,5,0,0,0,'Stop hook',1799072397713822,7,13);
INSERT INTO "conversations" VALUES(7,'01a2e112-39a8-7647-899a-49fc7e79a55c',2,5,0,0,0,'Raw',1799072397736411,7,5);
INSERT INTO "conversations" VALUES(8,'01a2e112-39b1-7af9-b7db-dc3154bcf60b',2,5,0,0,0,'Template',1799072397745719,7,2);
INSERT INTO "conversations" VALUES(9,'01a2e112-39b7-7127-99fc-4d83765f26fb',2,6,0,0,0,'Small window',1799072397751076,7,17);
INSERT INTO "conversations" VALUES(10,'01a2e112-39d4-79e6-a4a0-2f1430c4f63e',2,6,0,0,0,'Compaction',1799072397780649,7,12);
INSERT INTO "conversations" VALUES(11,'01a2e112-39ea-703d-b4b6-c62e55a007d9',2,5,0,0,0,'Open',1799072397802016,7,4);
CREATE TABLE "documents" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL DEFAULT (0),
  "slot" text NOT NULL,
  "path" text NOT NULL,
  "latest" integer NOT NULL DEFAULT (0),
  "live" bool NOT NULL DEFAULT (false),
  "owner_id" integer NOT NULL,
  CONSTRAINT "documents_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "documents" VALUES(1,0,'system_prompt','',0,0,5);
INSERT INTO "documents" VALUES(2,0,'system_prompt','',0,0,6);
INSERT INTO "documents" VALUES(3,0,'summarizer','',0,0,6);
INSERT INTO "documents" VALUES(4,0,'system_prompt','',0,0,8);
INSERT INTO "documents" VALUES(5,0,'character','',0,0,7);
INSERT INTO "documents" VALUES(6,0,'persona','',0,0,2);
INSERT INTO "documents" VALUES(7,0,'','plan.md',2,1,7);
INSERT INTO "documents" VALUES(8,1,'','notes.md',2,1,7);
INSERT INTO "documents" VALUES(9,0,'','tastes.md',1,1,2);
INSERT INTO "documents" VALUES(10,0,'','old.md',1,0,7);
INSERT INTO "documents" VALUES(11,0,'','skills/release',1,1,5);
CREATE TABLE "epochs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL
);
INSERT INTO "epochs" VALUES(1,5);
CREATE TABLE "executions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "position" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "origin_id" integer NOT NULL DEFAULT (0),
  "plan_id" integer NOT NULL,
  "status" text NOT NULL,
  "step_count" integer NOT NULL DEFAULT (0),
  "call_count" integer NOT NULL DEFAULT (0),
  "edition" integer NOT NULL DEFAULT (0),
  "created_at" datetime NOT NULL,
  "settled_at" datetime NULL,
  "deadline" datetime NULL,
  "idempotency_key" text NULL,
  "envelope" text NULL,
  "answer_key" text NULL,
  "failure" text NULL,
  "feedback" text NULL,
  "answer" text NULL,
  "capture_id" integer NOT NULL,
  CONSTRAINT "executions_captures_capture" FOREIGN KEY ("capture_id") REFERENCES "captures" ("id") ON DELETE NO ACTION
);
INSERT INTO "executions" VALUES(1,2,1,5,0,22,'completed',1,1,4,1799072397546979,1799072397561399,NULL,NULL,'',NULL,NULL,NULL,'I do.',1);
INSERT INTO "executions" VALUES(2,1,1,5,0,31,'completed',3,8,11,1799072397587401,1799072397611218,NULL,NULL,'',NULL,NULL,NULL,'La version 2.1 est prête ✓',2);
INSERT INTO "executions" VALUES(3,1,2,5,0,34,'failed',1,1,4,1799072397612597,1799072397622398,NULL,NULL,'',NULL,'blocked',NULL,NULL,3);
INSERT INTO "executions" VALUES(4,1,3,5,0,22,'canceled',2,2,5,1799072397655536,1799072397666345,NULL,NULL,'',NULL,NULL,NULL,NULL,4);
INSERT INTO "executions" VALUES(5,1,4,5,0,22,'completed',0,0,1,1799072397667759,1799072397669721,NULL,NULL,'',NULL,NULL,NULL,'It shipped.',5);
INSERT INTO "executions" VALUES(6,1,4,5,5,36,'completed',1,1,4,1799072397671644,1799072397677723,NULL,NULL,'',NULL,NULL,NULL,'v2.1 shipped.',5);
INSERT INTO "executions" VALUES(7,3,1,5,0,41,'completed',2,2,9,1799072397682038,1799072397698574,NULL,NULL,'',NULL,NULL,NULL,'It is short.',6);
INSERT INTO "executions" VALUES(8,4,1,5,0,22,'completed',1,1,3,1799072397701114,1799072397712862,NULL,NULL,'',NULL,NULL,NULL,'There are seven.',7);
INSERT INTO "executions" VALUES(9,5,1,5,0,42,'completed',1,1,4,1799072397703587,1799072397711553,NULL,NULL,'',NULL,NULL,NULL,'Seven.',8);
INSERT INTO "executions" VALUES(10,6,1,5,0,45,'completed',2,4,12,1799072397715218,1799072397735279,NULL,NULL,'',NULL,NULL,NULL,'Yes: the audit has no findings.',9);
INSERT INTO "executions" VALUES(11,7,1,5,0,45,'completed',1,1,4,1799072397737961,1799072397744708,NULL,NULL,'',NULL,NULL,NULL,'Δώδεκα.',10);
INSERT INTO "executions" VALUES(12,8,1,5,0,45,'completed',0,0,1,1799072397747365,1799072397749666,NULL,NULL,'',NULL,NULL,NULL,'Welcome!',11);
INSERT INTO "executions" VALUES(13,9,1,6,0,51,'completed',5,5,16,1799072397752349,1799072397779501,NULL,NULL,'',NULL,NULL,NULL,'Nothing in them.',12);
INSERT INTO "executions" VALUES(14,10,1,6,0,51,'completed',0,0,1,1799072397782036,1799072397784552,NULL,NULL,'',NULL,NULL,NULL,'Noted 0.',13);
INSERT INTO "executions" VALUES(15,10,2,6,0,51,'completed',0,0,1,1799072397785760,1799072397787308,NULL,NULL,'',NULL,NULL,NULL,'Noted 1.',14);
INSERT INTO "executions" VALUES(16,10,3,6,0,51,'completed',0,0,1,1799072397788314,1799072397790013,NULL,NULL,'',NULL,NULL,NULL,'Noted 2.',15);
INSERT INTO "executions" VALUES(17,10,4,6,0,53,'completed',0,0,1,1799072397791021,1799072397793810,NULL,NULL,'',NULL,NULL,NULL,'Parts were listed.',16);
INSERT INTO "executions" VALUES(18,10,5,6,0,51,'completed',1,1,4,1799072397793810,1799072397801168,NULL,NULL,'',NULL,NULL,NULL,'Noted 3.',17);
INSERT INTO "executions" VALUES(19,11,1,5,0,22,'running',1,1,3,1799072397803300,NULL,1799075997808465,NULL,'',NULL,NULL,NULL,NULL,18);
CREATE TABLE "executors" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "public_id" uuid NOT NULL,
  "kind" text NOT NULL,
  "access_mode" text NOT NULL,
  "display_name" text NOT NULL,
  "circle_id" integer NOT NULL,
  "announcement_id" integer NOT NULL DEFAULT (0),
  "removed_at" datetime NULL,
  "holder_id" integer NOT NULL,
  CONSTRAINT "executors_owners_holder" FOREIGN KEY ("holder_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "executors" VALUES(1,'01a2e112-38c5-71c1-a019-48930483a204','application','private','application',2,1,NULL,5);
INSERT INTO "executors" VALUES(2,'01a2e112-38c9-71cc-addd-ee2739cf1b62','application','private','application',2,2,NULL,6);
INSERT INTO "executors" VALUES(3,'01a2e112-38cb-7f07-a23e-ddd9326d96c8','runner','private','runner',2,3,NULL,2);
INSERT INTO "executors" VALUES(4,'01a2e112-38cf-727a-8674-e1184d3e0de2','tool_provider','private','tool_provider',2,4,NULL,2);
CREATE TABLE formats (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "formats" VALUES(1,0,1,'2027-01-04 14:19:57');
INSERT INTO "formats" VALUES(2,1,1,'2027-01-04 14:19:57');
INSERT INTO "formats" VALUES(3,2,1,'2027-01-04 14:19:57');
CREATE TABLE "ingredients" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "content_id" integer NOT NULL,
  "document_id" integer NOT NULL,
  "number" integer NOT NULL,
  "manifest_id" integer NOT NULL,
  CONSTRAINT "ingredients_contents_manifest" FOREIGN KEY ("manifest_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "ingredients" VALUES(1,7,1,2,21);
INSERT INTO "ingredients" VALUES(2,17,5,1,21);
INSERT INTO "ingredients" VALUES(3,18,6,1,21);
INSERT INTO "ingredients" VALUES(4,7,1,2,30);
INSERT INTO "ingredients" VALUES(5,17,5,1,30);
INSERT INTO "ingredients" VALUES(6,23,6,2,30);
INSERT INTO "ingredients" VALUES(7,27,9,1,30);
INSERT INTO "ingredients" VALUES(8,26,8,1,30);
INSERT INTO "ingredients" VALUES(9,25,7,2,30);
INSERT INTO "ingredients" VALUES(10,7,1,2,33);
INSERT INTO "ingredients" VALUES(11,17,5,1,33);
INSERT INTO "ingredients" VALUES(12,32,8,2,33);
INSERT INTO "ingredients" VALUES(13,25,7,2,33);
INSERT INTO "ingredients" VALUES(14,7,1,2,35);
INSERT INTO "ingredients" VALUES(15,17,5,1,35);
INSERT INTO "ingredients" VALUES(16,23,6,2,35);
INSERT INTO "ingredients" VALUES(17,32,8,2,35);
INSERT INTO "ingredients" VALUES(18,27,9,1,35);
INSERT INTO "ingredients" VALUES(19,25,7,2,35);
INSERT INTO "ingredients" VALUES(20,7,1,2,39);
INSERT INTO "ingredients" VALUES(21,17,5,1,39);
INSERT INTO "ingredients" VALUES(22,23,6,2,39);
INSERT INTO "ingredients" VALUES(23,27,9,1,39);
INSERT INTO "ingredients" VALUES(24,25,7,2,39);
INSERT INTO "ingredients" VALUES(25,16,0,0,44);
INSERT INTO "ingredients" VALUES(26,17,5,1,44);
INSERT INTO "ingredients" VALUES(27,23,6,2,44);
INSERT INTO "ingredients" VALUES(28,27,9,1,44);
INSERT INTO "ingredients" VALUES(29,25,7,2,44);
INSERT INTO "ingredients" VALUES(30,23,6,2,49);
INSERT INTO "ingredients" VALUES(31,9,2,1,50);
INSERT INTO "ingredients" VALUES(32,17,5,1,50);
INSERT INTO "ingredients" VALUES(33,23,6,2,50);
INSERT INTO "ingredients" VALUES(34,10,3,1,52);
CREATE TABLE "inputs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "poster_id" integer NOT NULL,
  "state" text NOT NULL,
  "position" integer NULL,
  "blocked_reason" text NULL,
  "blocked_message" text NULL,
  "created_at" datetime NOT NULL,
  "deadline" datetime NULL,
  "idempotency_key" text NULL,
  "envelope" text NULL,
  "offspring" integer NOT NULL DEFAULT (0),
  "raw_terms" text NOT NULL,
  "text" text NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "inputs_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "inputs" VALUES(1,2,'materialized',1,NULL,NULL,1799072397546979,NULL,NULL,'',0,'{}','Do you know my code?',2);
INSERT INTO "inputs" VALUES(2,2,'materialized',1,NULL,NULL,1799072397587401,NULL,NULL,'',0,'{"inline":[{"role":"developer","text":"The branch is main.","position":"lead"}],"choice":{"reasoning_enabled":true,"reasoning_effort":"high","max_output_tokens":4000,"provider_options":{"temperature":0.50}}}','Prépare la version 2.1 — 準備して 🚀 <now> & "fast" ',1);
INSERT INTO "inputs" VALUES(3,3,'materialized',2,NULL,NULL,1799072397612597,NULL,NULL,'',0,'{}','And the notes?',1);
INSERT INTO "inputs" VALUES(4,2,'materialized',3,NULL,NULL,1799072397655536,NULL,NULL,'',0,'{}','Wait for the build.',1);
INSERT INTO "inputs" VALUES(5,2,'materialized',4,NULL,NULL,1799072397667759,NULL,NULL,'',0,'{}','Sum it up.',1);
INSERT INTO "inputs" VALUES(6,2,'materialized',1,NULL,NULL,1799072397682038,NULL,NULL,'',0,'{"runner_public_id":"01a2e112-38cb-7f07-a23e-ddd9326d96c8"}','Read the README.',3);
INSERT INTO "inputs" VALUES(7,2,'materialized',1,NULL,NULL,1799072397701114,NULL,NULL,'',1,'{}','Have the files counted.',4);
INSERT INTO "inputs" VALUES(8,2,'materialized',1,NULL,NULL,1799072397703587,NULL,NULL,'',0,'{"tool_names":["bash"],"approval_mode":"rules","choice":{"model":"lab/large","model_selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"]},"snapshot":{"configuration":8,"texts":{"system_prompt":{"content":7,"role":"system","version":{"of":1,"number":2}}}},"source":"inherited","lineage":{"ancestor":7,"call":16,"memory_cap":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}}','Count the files.',5);
INSERT INTO "inputs" VALUES(9,2,'materialized',1,NULL,NULL,1799072397715218,NULL,NULL,'',0,'{"snapshot":{"configuration":14,"texts":{"system_prompt":{"content":16,"role":"system"}}},"source":"preset"}','Is it safe?',6);
INSERT INTO "inputs" VALUES(10,2,'materialized',1,NULL,NULL,1799072397737961,NULL,NULL,'',0,'{"entries":[{"role":"user","parts":[{"type":"text","text":"Hello"}]},{"role":"assistant","parts":[{"type":"text","text":"Γεια"}]},{"role":"user","parts":[{"type":"text","text":"The time?"}]}],"instructions":"Answer in Greek.","snapshot":{"configuration":46},"source":"inline"}',NULL,7);
INSERT INTO "inputs" VALUES(11,2,'materialized',1,NULL,NULL,1799072397747365,NULL,NULL,'',0,'{"variables":[{"name":"tone","value":"warm"}],"snapshot":{"configuration":48},"source":"inline"}','Greet me.',8);
INSERT INTO "inputs" VALUES(12,2,'materialized',1,NULL,NULL,1799072397752349,NULL,NULL,'',0,'{}','Read the logs.',9);
INSERT INTO "inputs" VALUES(13,2,'materialized',1,NULL,NULL,1799072397782036,NULL,NULL,'',0,'{}','Part 0: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(14,2,'materialized',2,NULL,NULL,1799072397785760,NULL,NULL,'',0,'{}','Part 1: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(15,2,'materialized',3,NULL,NULL,1799072397788314,NULL,NULL,'',0,'{}','Part 2: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(16,2,'materialized',5,NULL,NULL,1799072397791021,NULL,NULL,'',0,'{}','Part 3: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(17,2,'materialized',1,NULL,NULL,1799072397803300,NULL,NULL,'',0,'{}','Check the disk.',11);
CREATE TABLE "owners" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "public_id" uuid NOT NULL,
  "kind" text NOT NULL,
  "role" text NOT NULL,
  "access_mode" text NOT NULL,
  "handle" text NULL,
  "name" text NOT NULL,
  "folded" text NOT NULL,
  "steward_id" integer NOT NULL DEFAULT (0),
  "creator_id" integer NOT NULL DEFAULT (0),
  "definition" text NOT NULL DEFAULT (''),
  "description" text NOT NULL DEFAULT (''),
  "published" bool NOT NULL DEFAULT (false),
  "removed_at" datetime NULL,
  "sequence" integer NOT NULL DEFAULT (0)
);
INSERT INTO "owners" VALUES(1,'01a2e112-3746-7154-a49d-2a97dca011e6','human','owner','private','owner','Owner','owner
owner',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(2,'01a2e112-38b7-7af5-bacb-596ec9a16c6d','human','member','private','ada','Ada Lovelace','ada
ada lovelace',0,0,'','',0,NULL,3);
INSERT INTO "owners" VALUES(3,'01a2e112-38b9-7dd5-8abf-b846179f2500','human','admin','private','bob','Bob Ünal','bob
bob ünal',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(4,'01a2e112-38bb-7e13-b43e-61e603e60b7e','human','member','private','eve','eve','eve
eve',0,0,'','',0,1799072397501640,0);
INSERT INTO "owners" VALUES(5,'01a2e112-38bf-77b3-828e-0bafa3e899a8','agent','member','account_wide','wren','Wren','wren
wren',2,0,'','',0,NULL,2);
INSERT INTO "owners" VALUES(6,'01a2e112-38c0-7e31-a882-d99cdf8b805c','agent','member','private','jay','jay','jay
jay',2,0,'','',0,NULL,1);
INSERT INTO "owners" VALUES(7,'01a2e112-38c2-7547-9cd2-396018efabb4','workspace','','account_wide',NULL,'Atelier','
atelier',2,2,'','',0,NULL,1);
INSERT INTO "owners" VALUES(8,'01a2e112-38da-7e5d-89e7-375cda381d54','agent','member','private','critic','critic','critic
critic',2,5,'critic','Reads drafts closely.',1,NULL,2);
CREATE TABLE "preset_revisions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL,
  "snapshot" text NOT NULL,
  "author_id" integer NOT NULL,
  "message" text NULL,
  "written_at" datetime NOT NULL,
  "preset_id" integer NOT NULL,
  CONSTRAINT "preset_revisions_presets_preset" FOREIGN KEY ("preset_id") REFERENCES "presets" ("id") ON DELETE NO ACTION
);
INSERT INTO "preset_revisions" VALUES(1,1,'{"configuration":14,"texts":{"system_prompt":{"content":15,"role":"system"}}}',5,NULL,1799072397536379,1);
INSERT INTO "preset_revisions" VALUES(2,2,'{"configuration":14,"texts":{"system_prompt":{"content":16,"role":"system"}}}',5,NULL,1799072397538119,1);
CREATE TABLE "presets" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "author_id" integer NOT NULL,
  "revision" integer NOT NULL,
  "live" bool NOT NULL,
  "circle_id" integer NOT NULL,
  CONSTRAINT "presets_owners_circle" FOREIGN KEY ("circle_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "presets" VALUES(1,'reviewed',5,2,1,2);
CREATE TABLE "providers" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "spec" text NOT NULL
);
INSERT INTO "providers" VALUES(1,'lab','{"name":"lab","enabled":true,"credential":"LAB_KEY","models":[{"name":"large","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},{"name":"spare","context_window":100000},{"name":"small","context_window":1000}]}');
CREATE TABLE "revisions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "owner_id" integer NOT NULL,
  "number" integer NOT NULL,
  "sequence" integer NOT NULL,
  "author_id" integer NOT NULL,
  "written_at" datetime NOT NULL,
  "changed" bool NOT NULL,
  "touches" text NOT NULL,
  "content_id" integer NOT NULL,
  CONSTRAINT "revisions_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "revisions" VALUES(1,5,1,1,5,1799072397522871,1,'
"default_model"

"defaultModel"
',6);
INSERT INTO "revisions" VALUES(2,5,2,2,5,1799072397525975,1,'
"tool_definitions"

"toolDefinitions"

"bash"

"kernel_tools"

"kernelTools"

"runner_executor_public_ids"

"runnerExecutorPublicIds"

"approval_mode"

"approvalMode"

"approval_rules"

"approvalRules"

"fallback_models"

"fallbackModels"
',8);
INSERT INTO "revisions" VALUES(3,6,1,1,6,1799072397528205,1,'
"tool_definitions"

"toolDefinitions"

"bash"

"approval_mode"

"approvalMode"

"memory_context_limit"

"memoryContextLimit"

"compaction_policy"

"compactionPolicy"

"default_model"

"defaultModel"
',11);
INSERT INTO "revisions" VALUES(4,8,1,1,5,1799072397531050,1,'
"default_model"

"defaultModel"
',13);
INSERT INTO "revisions" VALUES(5,8,2,2,5,1799072397534022,0,'',13);
CREATE TABLE "seats" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "profile_id" integer NOT NULL,
  "participant" bool NOT NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "seats_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "seats" VALUES(1,2,1,1);
INSERT INTO "seats" VALUES(2,3,1,1);
INSERT INTO "seats" VALUES(3,5,0,1);
INSERT INTO "seats" VALUES(4,2,1,2);
INSERT INTO "seats" VALUES(5,5,0,2);
INSERT INTO "seats" VALUES(6,2,1,3);
INSERT INTO "seats" VALUES(7,5,0,3);
INSERT INTO "seats" VALUES(8,2,1,4);
INSERT INTO "seats" VALUES(9,5,0,4);
INSERT INTO "seats" VALUES(10,2,1,5);
INSERT INTO "seats" VALUES(11,5,0,5);
INSERT INTO "seats" VALUES(12,2,1,6);
INSERT INTO "seats" VALUES(13,5,0,6);
INSERT INTO "seats" VALUES(14,2,1,7);
INSERT INTO "seats" VALUES(15,5,0,7);
INSERT INTO "seats" VALUES(16,2,1,8);
INSERT INTO "seats" VALUES(17,5,0,8);
INSERT INTO "seats" VALUES(18,2,1,9);
INSERT INTO "seats" VALUES(19,6,0,9);
INSERT INTO "seats" VALUES(20,2,1,10);
INSERT INTO "seats" VALUES(21,6,0,10);
INSERT INTO "seats" VALUES(22,2,1,11);
INSERT INTO "seats" VALUES(23,5,0,11);
CREATE TABLE "steps" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL,
  "plan_id" integer NOT NULL,
  "model" text NOT NULL,
  "envelope" text NOT NULL,
  "created_at" datetime NOT NULL,
  "text" text NULL,
  "provider_state" text NOT NULL,
  "execution_id" integer NOT NULL,
  CONSTRAINT "steps_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
INSERT INTO "steps" VALUES(1,1,22,'lab/large','sha256:092bd9d58e95822460458ff3930136376df22acd9947eb166517f633ba6d17a5',1799072397554252,NULL,'',1);
INSERT INTO "steps" VALUES(2,1,31,'lab/large','sha256:cb1f8a46b30b71bafabcf8b721332f1b5496a630758d624b8521bcd737dffd81',1799072397592124,'Je vérifie d''abord.','[{"type":"thinking","thinking":"Tests first.","signature":"c2ln"}]',2);
INSERT INTO "steps" VALUES(3,2,31,'lab/large','sha256:0f47c685fe2cf40013cf643cb77dde0d9aa89ac57478c0446fdbcd26f40a5f4b',1799072397599213,NULL,'[{"type":"reasoning","id":"rs_1","encrypted_content":"b3BhcXVl","summary":[]}]',2);
INSERT INTO "steps" VALUES(4,3,31,'lab/large','sha256:1a07e32fa0414f106335649eb4f17ea52a5fb05b123e16c0b55d968d24830c95',1799072397603145,NULL,'',2);
INSERT INTO "steps" VALUES(5,1,22,'lab/large','sha256:015dd200611d9eaec67668ae07131481854a8f932dc18d07f107b5e92f2ba773',1799072397617006,NULL,'',3);
INSERT INTO "steps" VALUES(6,1,22,'lab/large','sha256:918a97f8a9714a07bb47e9c3be618596a32f5be8a471d5c82df60dbf944882f1',1799072397658704,NULL,'',4);
INSERT INTO "steps" VALUES(7,2,22,'lab/large','sha256:2e0436c9c03af65bb7aad7f88a174e7fb31bea67d4f189a64b21bc6139702cb7',1799072397664678,NULL,'',4);
INSERT INTO "steps" VALUES(8,1,36,'lab/spare','sha256:da6d0389f268987c65913cb0e6a504ded6d954f7225f0f83d1512485ef8f2d6d',1799072397673803,NULL,'',6);
INSERT INTO "steps" VALUES(9,1,22,'lab/large','sha256:914c0aa0c3e3dea7561ebd0d0097a673260a5916155147d52da07918cd3df3a3',1799072397685807,NULL,'[{"type":"thinking","thinking":"Only for large.","signature":"bGc="}]',7);
INSERT INTO "steps" VALUES(10,2,41,'lab/spare','sha256:738de11e5c788d139f7096ec2b786dd9edbcf4b25fbcc140f1d42fe6b7e974f1',1799072397694455,NULL,'',7);
INSERT INTO "steps" VALUES(11,1,22,'lab/large','sha256:c9ce49a09662488fd8d2f7bb0bd665a66dcf7c34dc45adc7475f77e559f4f6f0',1799072397703587,NULL,'',8);
INSERT INTO "steps" VALUES(12,1,42,'lab/large','sha256:c7c51532886d3477b95f5b9b29bce9535b3ae03ddaa6367c98109392b64f967b',1799072397707474,NULL,'',9);
INSERT INTO "steps" VALUES(13,1,45,'lab/large','sha256:f3fbdecf44686094d62aa5f8a30ae22be75f21376f89b5706ab265dbb2c58d5b',1799072397718156,NULL,'',10);
INSERT INTO "steps" VALUES(14,2,45,'lab/large','sha256:48063f71c79cc8d3e8936d2368ceb5e3564d3fc4b8c0e9ae1b46aa0c5eed895a',1799072397728028,NULL,'',10);
INSERT INTO "steps" VALUES(15,1,45,'lab/large','sha256:ebcbd07a4fd5cad66daa8a96ac4f7e83c84ebbf6b507e6272dae7475990ab6e8',1799072397740655,NULL,'',11);
INSERT INTO "steps" VALUES(16,1,51,'lab/small','sha256:4799bb541c8c18a9461013ac8df23297b0598db69bbfd322c3f639c74ba13456',1799072397754975,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(17,2,51,'lab/small','sha256:bce6a709a39dc314e2982f4f91722d1332c77b186fba56987b86a402b1c715a2',1799072397759851,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(18,3,51,'lab/small','sha256:4b14984d09e0d6b7deb74069617335cba84e47dfcd26ae5baf64aa1572c55c94',1799072397764735,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(19,4,51,'lab/small','sha256:267c3f536e41911602a843ca8e5a43d4d6822f2f7c10daffe771dfb0d8ca09e9',1799072397770526,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(20,5,51,'lab/small','sha256:f1a71d7653a693e59341b708080c6fe1b8514f4c946b21d368f68c9a99ccc091',1799072397775742,NULL,'',13);
INSERT INTO "steps" VALUES(21,1,51,'lab/small','sha256:aa1ad56ecfdeb2272bec7bb7ecbae99bc4dc8a1c958045d39511638a634913ea',1799072397797184,NULL,'',18);
INSERT INTO "steps" VALUES(22,1,22,'lab/large','sha256:7acbf3c7ac7b780aea3263851f1f82c77efe84126fd5e7f283f11a33b5f12335',1799072397805562,NULL,'',19);
CREATE TABLE "tokens" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "hash" text NOT NULL,
  "executor_id" integer NOT NULL DEFAULT (0),
  "label" text NULL,
  "created_at" datetime NOT NULL,
  "expires_at" datetime NULL,
  "revoked_at" datetime NULL,
  "holder_id" integer NOT NULL,
  CONSTRAINT "tokens_owners_holder" FOREIGN KEY ("holder_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "tokens" VALUES(1,'5f6c43e77fdc03daec2298d69beaccd8adcd2413f7d22e530e535eef95d111e7',0,NULL,1799072397126446,NULL,NULL,1);
INSERT INTO "tokens" VALUES(2,'41e80ab3e728dcfc8cabfad4ec56dd784ffbbc0a9bc66c5f881a569f88bc2e90',0,NULL,1799072397495827,NULL,NULL,2);
INSERT INTO "tokens" VALUES(3,'a709dd077d0b859385d855e3a957bcc09937ef30c29af49d243aa7fbebb3eb8d',0,NULL,1799072397498066,NULL,NULL,3);
INSERT INTO "tokens" VALUES(4,'47f58652a8462af1cb90a4dd9c8906316631081877773f797e96dcb6e34ad54c',0,NULL,1799072397499980,NULL,NULL,4);
INSERT INTO "tokens" VALUES(5,'f9392a3550adcd85304a576047eb600c21fa17d717da78bcb415b0f6490fc5bb',0,NULL,1799072397503616,NULL,NULL,5);
INSERT INTO "tokens" VALUES(6,'b371ce584821558824269f0e60837b15f92d1b8c367ea5cc9d1e480279b710ed',0,NULL,1799072397504987,NULL,NULL,6);
INSERT INTO "tokens" VALUES(7,'2ed47077f3cedef041562f716daedffdf4eb8459ccc062b575a778206a0b3ec5',1,NULL,1799072397509577,NULL,NULL,5);
INSERT INTO "tokens" VALUES(8,'d14feb6b52537d677517f2f32cc29a2277a1ff97f36e7983b17e05beaefa6419',2,NULL,1799072397513271,NULL,NULL,6);
INSERT INTO "tokens" VALUES(9,'197dbe0902fbe98ec17f1b526ab210d1f7a98e8b3f300eb1620f9497971e4fa2',3,NULL,1799072397516176,NULL,NULL,2);
INSERT INTO "tokens" VALUES(10,'a3bdda87792e87455d581eb4ec4ed779cabc4dee7a3ff816bcf7822e323cde6e',4,NULL,1799072397519295,NULL,NULL,2);
CREATE TABLE "tool_calls" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "step" integer NOT NULL,
  "event" text NOT NULL,
  "call_id" text NULL,
  "name" text NOT NULL,
  "resolved_name" text NOT NULL,
  "status" text NOT NULL,
  "verdict" text NOT NULL,
  "rule" integer NULL,
  "reason" text NULL,
  "decider_id" integer NOT NULL DEFAULT (0),
  "authority" text NOT NULL,
  "inbox" integer NOT NULL,
  "claimant_id" integer NOT NULL DEFAULT (0),
  "claim_token_id" integer NOT NULL DEFAULT (0),
  "child_id" integer NOT NULL DEFAULT (0),
  "created_at" datetime NOT NULL,
  "deadline" datetime NULL,
  "failure" text NULL,
  "raw_arguments" text NOT NULL,
  "mapped_arguments" text NOT NULL,
  "raw_result" text NOT NULL DEFAULT (''),
  "proposal" text NULL,
  "proposal_key" text NULL,
  "execution_id" integer NOT NULL,
  CONSTRAINT "tool_calls_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
INSERT INTO "tool_calls" VALUES(1,2,5,1,'','call_1','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397554252,NULL,NULL,'{"command":"true"}','','"ok"',NULL,NULL,1);
INSERT INTO "tool_calls" VALUES(2,1,5,1,'','call_2','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397592124,NULL,NULL,'{"timeout":1.0e1,"command":"make test"}','','{"passed":12,"took":1.50,"note":"größer <ok>"}',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(3,1,5,1,'','call_3','bash','bash','denied','deny',0,'Nothing is deleted here.',0,'application',1,0,0,0,1799072397592124,NULL,'approval_denied: Nothing is deleted here.','{"command":"rm -rf build"}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(4,1,5,1,'','call_4','bash','bash','failed','allow',2,NULL,0,'application',1,1,0,0,1799072397592124,NULL,'exit status 2','{"command":"make lint"}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(5,1,5,1,'','call_5','nonesuch','nonesuch','failed','',NULL,NULL,0,'',0,0,0,0,1799072397592124,NULL,'unknown_tool: there is no tool called "nonesuch"','{}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(6,1,5,2,'','call_6','memory_write','nexus.memory.write','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799072397599213,NULL,NULL,'{"path":"conversation/notes.md","content":"Version 2.1: tests pass"}','','{"path":"conversation/notes.md","version":2}',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(7,1,5,2,'','call_7','memory_grep','nexus.memory.grep','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799072397599213,NULL,NULL,'{"pattern":"tests|Ship"}','','{"matches":[{"line":1,"path":"conversation/notes.md","text":"Version 2.1: tests pass"},{"line":1,"path":"workspace/plan.md","text":"Ship on Monday."}],"truncated":false}',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(8,1,5,3,'','call_8','bash','bash','succeeded','ask',1,NULL,2,'application',1,1,0,0,1799072397603145,NULL,NULL,'{"command":"git push"}','','"pushed\n"',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(9,1,5,3,'','call_9','bash','bash','denied','ask',1,NULL,2,'application',1,0,0,0,1799072397603145,NULL,'approval_denied: Not by force.','{"command":"git push --force"}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(10,1,5,1,'','call_10','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397617006,NULL,NULL,'{"command":"cat NOTES"}','','"Faster."',NULL,NULL,3);
INSERT INTO "tool_calls" VALUES(11,1,5,1,'','call_11','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397658704,NULL,NULL,'{"command":"make"}','','"building"',NULL,NULL,4);
INSERT INTO "tool_calls" VALUES(12,1,5,2,'','call_12','bash','bash','canceled','allow',2,NULL,0,'application',1,0,0,0,1799072397664678,NULL,'canceled: the turn ended before the call did','{"command":"sleep 600"}','','',NULL,NULL,4);
INSERT INTO "tool_calls" VALUES(13,1,5,1,'','call_13','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397673803,NULL,NULL,'{"command":"git tag"}','','"v2.1"',NULL,NULL,6);
INSERT INTO "tool_calls" VALUES(14,3,5,1,'','call_14','read','read','succeeded','allow',2,NULL,0,'runner',3,3,0,0,1799072397685807,NULL,NULL,'{"path":"README.md"}','','"# Amber"',NULL,NULL,7);
INSERT INTO "tool_calls" VALUES(15,3,5,2,'','call_15','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397694455,NULL,NULL,'{"command":"wc README.md"}','','"1 2 8"',NULL,NULL,7);
INSERT INTO "tool_calls" VALUES(16,4,5,1,'','call_16','delegate_task','nexus.graph.delegate_task','succeeded','allow',2,NULL,0,'kernel',0,0,0,5,1799072397703587,NULL,NULL,'{"prompt":"Count the files.","wait":true,"tools":["bash"]}','','"Seven."',NULL,NULL,8);
INSERT INTO "tool_calls" VALUES(17,5,5,1,'','call_17','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397707474,NULL,NULL,'{"command":"ls | wc -l"}','','"7"',NULL,NULL,9);
INSERT INTO "tool_calls" VALUES(18,6,5,1,'','call_18','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799072397718156,NULL,NULL,'{"command":"make audit"}','','"clean"',NULL,NULL,10);
INSERT INTO "tool_calls" VALUES(19,6,5,1,'stop',NULL,'review','review','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799072397722896,NULL,NULL,'{"event":"stop","conversation_public_id":"01a2e112-3991-7c8b-94f6-69cbc2ed27a4","output_preview":"Yes."}','','{"continue":true,"feedback":"Say why."}','Yes.',NULL,10);
INSERT INTO "tool_calls" VALUES(20,6,5,2,'','call_19','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799072397728028,NULL,NULL,'{"command":"cat audit.log"}','','"0 findings"',NULL,NULL,10);
INSERT INTO "tool_calls" VALUES(21,6,5,2,'stop',NULL,'review','review','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799072397732171,NULL,NULL,'{"event":"stop","conversation_public_id":"01a2e112-3991-7c8b-94f6-69cbc2ed27a4","output_preview":"Yes: the audit has no findings."}','','{"continue":false}','Yes: the audit has no findings.',NULL,10);
INSERT INTO "tool_calls" VALUES(22,7,5,1,'','call_20','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799072397740655,NULL,NULL,'{"command":"date"}','','"12:00"',NULL,NULL,11);
INSERT INTO "tool_calls" VALUES(23,9,6,1,'','call_21','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799072397754975,NULL,NULL,'{"command":"cat 0.log"}','','"log 0: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(24,9,6,2,'','call_22','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799072397759851,NULL,NULL,'{"command":"cat 1.log"}','','"log 1: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(25,9,6,3,'','call_23','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799072397764735,NULL,NULL,'{"command":"cat 2.log"}','','"log 2: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(26,9,6,4,'','call_24','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799072397770526,NULL,NULL,'{"command":"cat 3.log"}','','"log 3: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(27,9,6,5,'','call_25','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799072397775742,NULL,NULL,'{"command":"cat huge.log"}','','"huge: b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(28,10,6,1,'','call_26','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799072397797184,NULL,NULL,'{"command":"true"}','','"ok"',NULL,NULL,18);
INSERT INTO "tool_calls" VALUES(29,11,5,1,'','call_27','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799072397805562,NULL,NULL,'{"command":"df"}','','"41% used"',NULL,NULL,19);
CREATE TABLE "turns" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "position" integer NOT NULL,
  "kind" text NOT NULL,
  "poster_id" integer NOT NULL,
  "created_at" datetime NOT NULL,
  "replies" integer NOT NULL,
  "summary" integer NOT NULL,
  "input_id" integer NOT NULL,
  CONSTRAINT "turns_inputs_input" FOREIGN KEY ("input_id") REFERENCES "inputs" ("id") ON DELETE NO ACTION
);
INSERT INTO "turns" VALUES(1,2,1,'reply',2,1799072397546979,1,0,1);
INSERT INTO "turns" VALUES(2,1,1,'reply',2,1799072397587401,1,0,2);
INSERT INTO "turns" VALUES(3,1,2,'reply',3,1799072397612597,2,0,3);
INSERT INTO "turns" VALUES(4,1,3,'reply',2,1799072397655536,3,0,4);
INSERT INTO "turns" VALUES(5,1,4,'reply',2,1799072397667759,4,0,5);
INSERT INTO "turns" VALUES(6,3,1,'reply',2,1799072397682038,1,0,6);
INSERT INTO "turns" VALUES(7,4,1,'reply',2,1799072397701114,1,0,7);
INSERT INTO "turns" VALUES(8,5,1,'reply',2,1799072397703587,1,0,8);
INSERT INTO "turns" VALUES(9,6,1,'reply',2,1799072397715218,1,0,9);
INSERT INTO "turns" VALUES(10,7,1,'reply',2,1799072397737961,1,0,10);
INSERT INTO "turns" VALUES(11,8,1,'reply',2,1799072397747365,1,0,11);
INSERT INTO "turns" VALUES(12,9,1,'reply',2,1799072397752349,1,0,12);
INSERT INTO "turns" VALUES(13,10,1,'reply',2,1799072397782036,1,0,13);
INSERT INTO "turns" VALUES(14,10,2,'reply',2,1799072397785760,2,0,14);
INSERT INTO "turns" VALUES(15,10,3,'reply',2,1799072397788314,3,0,15);
INSERT INTO "turns" VALUES(16,10,4,'compaction',2,1799072397791021,3,0,16);
INSERT INTO "turns" VALUES(17,10,5,'reply',2,1799072397793810,4,4,16);
INSERT INTO "turns" VALUES(18,11,1,'reply',2,1799072397803300,1,0,17);
CREATE TABLE "versions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL,
  "owner_id" integer NOT NULL,
  "conversation_id" integer NOT NULL DEFAULT (0),
  "slot" text NOT NULL,
  "role" text NOT NULL,
  "description" text NULL,
  "bytesize" integer NOT NULL,
  "digest" text NULL,
  "author_id" integer NOT NULL,
  "written_at" datetime NOT NULL,
  "sequence" integer NOT NULL,
  "changed" bool NOT NULL,
  "deleted_at" datetime NULL,
  "redacted_in" integer NULL,
  "document_id" integer NOT NULL,
  "content_id" integer NOT NULL,
  CONSTRAINT "versions_documents_document" FOREIGN KEY ("document_id") REFERENCES "documents" ("id") ON DELETE NO ACTION,
  CONSTRAINT "versions_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "versions" VALUES(1,1,5,0,'system_prompt','system',NULL,18,'sha256:259f6dda047391b2a44f0f61fe869e4e8acd201a061901af822e8a6dcaed3eeb',5,1799072397522871,1,1,NULL,NULL,1,5);
INSERT INTO "versions" VALUES(2,2,5,0,'system_prompt','system',NULL,70,'sha256:03a6904e45822cb67e84eee05be92fceea2f6f0ddfc2677b6f190e9eaf2d937f',5,1799072397525975,2,1,NULL,NULL,1,7);
INSERT INTO "versions" VALUES(3,1,6,0,'system_prompt','developer',NULL,9,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e',6,1799072397528205,1,1,NULL,NULL,2,9);
INSERT INTO "versions" VALUES(4,1,6,0,'summarizer','system',NULL,20,'sha256:b8677196017272496e9c4668dca4aad430d0efaaa01573cd5f20e9cce96b1570',6,1799072397528205,1,1,NULL,NULL,3,10);
INSERT INTO "versions" VALUES(5,1,8,0,'system_prompt','system',NULL,14,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17',5,1799072397531050,1,1,NULL,NULL,4,12);
INSERT INTO "versions" VALUES(6,2,8,0,'system_prompt','system',NULL,14,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17',5,1799072397534022,2,0,NULL,NULL,4,12);
INSERT INTO "versions" VALUES(7,1,7,0,'character','system',NULL,42,'sha256:29fd2146ff50a2fec0a2bb57458c4db52c23a315ceedbe6600e931541d242c2b',2,1799072397540220,1,1,NULL,NULL,5,17);
INSERT INTO "versions" VALUES(8,1,2,0,'persona','system',NULL,21,NULL,2,1799072397541767,1,1,NULL,3,6,18);
INSERT INTO "versions" VALUES(9,2,2,0,'persona','system',NULL,36,'sha256:66816ea51bae7084b9ac1e80b90204f6ffcf2b1dc4f37ceb16609583d68c4087',2,1799072397562836,2,1,NULL,NULL,6,23);
INSERT INTO "versions" VALUES(10,1,7,0,'','',NULL,15,'sha256:ddc1aab06d757b564edd8f8b3d2bd83ffaa36c156f2249fc2cf95300f7c4942f',2,1799072397572148,0,1,NULL,NULL,7,24);
INSERT INTO "versions" VALUES(11,2,7,0,'','',NULL,15,'sha256:27474f53868fd03738ea87ebac1bdef54453d95527b0c95b9c7bda025ca3d2bb',2,1799072397574179,0,1,NULL,NULL,7,25);
INSERT INTO "versions" VALUES(12,1,7,1,'','',NULL,11,'sha256:c6a98bbf2161712ca29f35eea21c1fade1c2cbbf0a984f0a57b104a349299bfa',2,1799072397576222,0,1,NULL,NULL,8,26);
INSERT INTO "versions" VALUES(13,1,2,0,'','',NULL,14,'sha256:7e40e2c27026a10867c3ac60e0a53316762173d9e74b82ae645f694f7ef5791e',2,1799072397579106,0,1,NULL,NULL,9,27);
INSERT INTO "versions" VALUES(14,1,7,0,'','',NULL,9,'sha256:10b86beba1437c793a1b3be6d91e6465bbb2abe40946112e0bf4b351d9855692',2,1799072397581127,0,1,1799072397583048,NULL,10,28);
INSERT INTO "versions" VALUES(15,1,5,0,'','','How to release',15,'sha256:ce3477a7f6d60e47d836049f6676d0989e5f330dab58323f52edcceae060c3da',2,1799072397584793,0,1,NULL,NULL,11,29);
INSERT INTO "versions" VALUES(16,2,7,1,'','',NULL,23,'sha256:51afaf47717ad8a7802cc9a9472fccc899ec51446598b059ee76075e4dcd51fc',5,1799072397599518,0,1,NULL,NULL,8,32);
CREATE INDEX "capture_manifest_id_id" ON "captures" ("manifest_id", "id");
CREATE INDEX "capture_agent_id_revision_id" ON "captures" ("agent_id", "revision", "id");
CREATE UNIQUE INDEX "change_owner_id_sequence" ON "changes" ("owner_id", "sequence");
CREATE INDEX "change_owner_id_committed_at" ON "changes" ("owner_id", "committed_at");
CREATE UNIQUE INDEX "content_digest_owner_id_conversation_id_prose" ON "contents" ("digest", "owner_id", "conversation_id", "prose");
CREATE UNIQUE INDEX "conversations_public_id_key" ON "conversations" ("public_id");
CREATE INDEX "conversation_workspace_id_id" ON "conversations" ("workspace_id", "id");
CREATE INDEX "conversation_root_id" ON "conversations" ("root_id");
CREATE UNIQUE INDEX "document_owner_id_conversation_id_slot_path" ON "documents" ("owner_id", "conversation_id", "slot", "path");
CREATE INDEX "document_owner_id_conversation_id" ON "documents" ("owner_id", "conversation_id") WHERE live;
CREATE INDEX "execution_conversation_id_position" ON "executions" ("conversation_id", "position");
CREATE INDEX "execution_agent_id_id" ON "executions" ("agent_id", "id");
CREATE INDEX "execution_capture_id" ON "executions" ("capture_id");
CREATE INDEX "execution_agent_id" ON "executions" ("agent_id") WHERE settled_at IS NULL;
CREATE UNIQUE INDEX "execution_conversation_id" ON "executions" ("conversation_id") WHERE settled_at IS NULL;
CREATE INDEX "execution_deadline" ON "executions" ("deadline") WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX "executors_public_id_key" ON "executors" ("public_id");
CREATE INDEX "executor_holder_id" ON "executors" ("holder_id");
CREATE INDEX "executor_circle_id" ON "executors" ("circle_id");
CREATE INDEX "executor_access_mode" ON "executors" ("access_mode");
CREATE INDEX "ingredient_document_id_number" ON "ingredients" ("document_id", "number");
CREATE INDEX "ingredient_content_id" ON "ingredients" ("content_id");
CREATE INDEX "input_conversation_id_id" ON "inputs" ("conversation_id", "id") WHERE position IS NULL;
CREATE UNIQUE INDEX "input_conversation_id_poster_id_idempotency_key" ON "inputs" ("conversation_id", "poster_id", "idempotency_key") WHERE idempotency_key IS NOT NULL;
CREATE INDEX "input_deadline" ON "inputs" ("deadline") WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX "owners_public_id_key" ON "owners" ("public_id");
CREATE UNIQUE INDEX "owner_handle" ON "owners" ("handle");
CREATE INDEX "owner_steward_id" ON "owners" ("steward_id");
CREATE INDEX "owner_creator_id_definition" ON "owners" ("creator_id", "definition");
CREATE UNIQUE INDEX "preset_circle_id_name" ON "presets" ("circle_id", "name");
CREATE UNIQUE INDEX "presetrevision_preset_id_number" ON "preset_revisions" ("preset_id", "number");
CREATE UNIQUE INDEX "providers_name_key" ON "providers" ("name");
CREATE UNIQUE INDEX "revision_owner_id_number" ON "revisions" ("owner_id", "number");
CREATE INDEX "revision_owner_id_changed_number" ON "revisions" ("owner_id", "changed", "number");
CREATE UNIQUE INDEX "seat_profile_id_conversation_id" ON "seats" ("profile_id", "conversation_id");
CREATE INDEX "seat_conversation_id" ON "seats" ("conversation_id");
CREATE UNIQUE INDEX "step_execution_id_number" ON "steps" ("execution_id", "number");
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens" ("hash");
CREATE INDEX "token_holder_id" ON "tokens" ("holder_id");
CREATE INDEX "toolcall_execution_id_id" ON "tool_calls" ("execution_id", "id");
CREATE INDEX "toolcall_agent_id_id" ON "tool_calls" ("agent_id", "id");
CREATE INDEX "toolcall_authority_inbox_id" ON "tool_calls" ("authority", "inbox", "id") WHERE deadline IS NOT NULL;
CREATE INDEX "toolcall_deadline" ON "tool_calls" ("deadline") WHERE deadline IS NOT NULL;
CREATE UNIQUE INDEX "turn_conversation_id_position" ON "turns" ("conversation_id", "position");
CREATE UNIQUE INDEX "version_document_id_number" ON "versions" ("document_id", "number");
CREATE INDEX "version_document_id_changed_number" ON "versions" ("document_id", "changed", "number");
CREATE INDEX "version_document_id_written_at" ON "versions" ("document_id", "written_at");
CREATE INDEX "version_owner_id_id" ON "versions" ("owner_id", "id");
CREATE INDEX "version_owner_id_redacted_in" ON "versions" ("owner_id", "redacted_in") WHERE redacted_in IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('formats',3);
INSERT INTO "sqlite_sequence" VALUES('epochs',1);
INSERT INTO "sqlite_sequence" VALUES('owners',8);
INSERT INTO "sqlite_sequence" VALUES('tokens',10);
INSERT INTO "sqlite_sequence" VALUES('providers',1);
INSERT INTO "sqlite_sequence" VALUES('executors',4);
INSERT INTO "sqlite_sequence" VALUES('contents',53);
INSERT INTO "sqlite_sequence" VALUES('documents',11);
INSERT INTO "sqlite_sequence" VALUES('versions',16);
INSERT INTO "sqlite_sequence" VALUES('revisions',5);
INSERT INTO "sqlite_sequence" VALUES('changes',9);
INSERT INTO "sqlite_sequence" VALUES('presets',1);
INSERT INTO "sqlite_sequence" VALUES('preset_revisions',2);
INSERT INTO "sqlite_sequence" VALUES('conversations',11);
INSERT INTO "sqlite_sequence" VALUES('seats',23);
INSERT INTO "sqlite_sequence" VALUES('inputs',17);
INSERT INTO "sqlite_sequence" VALUES('turns',18);
INSERT INTO "sqlite_sequence" VALUES('ingredients',34);
INSERT INTO "sqlite_sequence" VALUES('captures',18);
INSERT INTO "sqlite_sequence" VALUES('executions',19);
INSERT INTO "sqlite_sequence" VALUES('steps',22);
INSERT INTO "sqlite_sequence" VALUES('tool_calls',29);
COMMIT;
