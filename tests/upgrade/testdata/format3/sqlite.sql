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
INSERT INTO "captures" VALUES(1,5,1,'sha256:9f29f9968eb6eaeeff27b59e8b550ae664b58551370e1b7411c754560a82350a',1799079658938503,'standing',2,21,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',2);
INSERT INTO "captures" VALUES(2,5,1,'sha256:c190bc3cd0cfa5b2d11b9cd50d0d3ae9a4ab0489ebb121c7aab4ea27a820c149',1799079658960988,'standing',2,30,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',1);
INSERT INTO "captures" VALUES(3,5,2,'sha256:ecff6f7d3cec8eb0ff25f5918e44b887b3b4b0a4715efd9ece8fb83e0663fc1a',1799079658980998,'standing',2,33,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Bob Ünal","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1}}',1);
INSERT INTO "captures" VALUES(4,5,3,'sha256:39947e11ea38cd89bc15f04218db7ef71b5f72409100564f28965de87631e74c',1799079658988126,'standing',2,35,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":2}}',1);
INSERT INTO "captures" VALUES(5,5,4,'sha256:fdd4a7493d4d43c8c282bfb9f157de6b3b6d4bdd9301d3d9af834be252fcd3bc',1799079658997541,'standing',2,35,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":3}}',1);
INSERT INTO "captures" VALUES(6,5,1,'sha256:010598b8cad1bd8e6506f45739a9fa8da6c4deb5a6669d2fee2f6fac00b0deef',1799079659024103,'standing',2,39,'{"format":1,"configuration":7,"tools":37,"environment":38,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',3);
INSERT INTO "captures" VALUES(7,5,1,'sha256:1acbe6f98aa4869a6e6be4edf991d64d95b492baa8bbabebea4950d0b2598eef',1799079659038764,'standing',2,39,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',4);
INSERT INTO "captures" VALUES(8,5,1,'sha256:8147f010708ce7435b22b48a20cf8441edda8e481d5e502ab7349ab69fdf8deb',1799079659042038,'inherited',0,39,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"child"}}',5);
INSERT INTO "captures" VALUES(9,5,1,'sha256:3ea3e0013f8182a91b652aaf91688fb4ba8806d58cd77275a0fecf696fe20a6d',1799079659053122,'preset',0,43,'{"format":1,"configuration":14,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',6);
INSERT INTO "captures" VALUES(10,5,1,'sha256:9a83d61537d01dee4fe3ef80b3cb230b2d8571eb9d627e080e1e0b3b4287a0b9',1799079659070105,'inline',0,46,'{"format":1,"configuration":45,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',7);
INSERT INTO "captures" VALUES(11,5,1,'sha256:b59a2032ae675d2a1c371f31c58ae6b56ef44e2dcfe9b4298b4d7382318ad5f7',1799079659076944,'inline',0,48,'{"format":1,"configuration":47,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',8);
INSERT INTO "captures" VALUES(12,6,1,'sha256:388544168517deefe9831e9e04db9208e25f4271c1a93fc6f91149a006f335d8',1799079659080760,'standing',1,49,'{"format":1,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',9);
INSERT INTO "captures" VALUES(13,6,1,'sha256:04773ef8aad884e24279c54649f1a3dacbf3e9ed0b467084acd393be118824c8',1799079659104435,'standing',1,49,'{"format":1,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',10);
INSERT INTO "captures" VALUES(14,6,2,'sha256:3e2956023f235a90b682b64b69b17dc617f31182b1010248e669092f49bc411c',1799079659106553,'standing',1,49,'{"format":1,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1}}',10);
INSERT INTO "captures" VALUES(15,6,3,'sha256:9305ddbbb602dedfdd9ee50fd71b704c0aa6bb4df46df8406bb0e146fef12fd2',1799079659108921,'standing',1,49,'{"format":1,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":2}}',10);
INSERT INTO "captures" VALUES(16,6,4,'sha256:48f212caae49b30d049f4bc516dd2c241ff87d893a28ea4874102a6b118b1228',1799079659111515,'standing',1,51,'{"format":1,"configuration":9,"history":{"from":1,"to":2,"room":174996}}',10);
INSERT INTO "captures" VALUES(17,6,5,'sha256:304a108d137af02415b92fb021abc59668bfe5ad48f5791315562d29dd27f248',1799079659114419,'standing',1,49,'{"format":1,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"summary":4,"from":3,"to":3}}',10);
INSERT INTO "captures" VALUES(18,5,1,'sha256:3f27e8969b7fb26b1c4e1dd61385349d9c85ea86def525021cfabebe04748099',1799079659123186,'standing',2,39,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',11);
INSERT INTO "captures" VALUES(19,5,1,'sha256:c156bf60b3ea825af70a7c72a07c370a58dc936a173608dc7f679e901e73b47e',1799079659132269,'standing',2,39,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',12);
INSERT INTO "captures" VALUES(20,5,1,'sha256:fefe7db14c1c773e4904f0147ac9a9d172d2b6e58febfbbf1f2e81202bafe467',1799079659134342,'standing',2,39,'{"format":1,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"}}',13);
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
INSERT INTO "changes" VALUES(1,1,5,NULL,'Start',1799079658924095,1,1,1,'[{"slot":"system_prompt","document":1,"version":1,"sequence":1}]',5);
INSERT INTO "changes" VALUES(2,2,5,NULL,'Add tools',1799079658926079,1,1,2,'[{"slot":"system_prompt","document":1,"version":2,"sequence":2}]',5);
INSERT INTO "changes" VALUES(3,1,6,NULL,NULL,1799079658927553,1,1,1,'[{"slot":"system_prompt","document":2,"version":1,"sequence":1},{"slot":"summarizer","document":3,"version":1,"sequence":1}]',6);
INSERT INTO "changes" VALUES(4,1,5,NULL,NULL,1799079658929184,1,1,1,'[{"slot":"system_prompt","document":4,"version":1,"sequence":1}]',8);
INSERT INTO "changes" VALUES(5,2,5,NULL,NULL,1799079658930625,0,1,2,'[{"slot":"system_prompt","document":4,"version":2,"sequence":2}]',8);
INSERT INTO "changes" VALUES(6,1,2,NULL,NULL,1799079658934386,1,0,0,'[{"slot":"character","document":5,"version":1,"sequence":1}]',7);
INSERT INTO "changes" VALUES(7,1,2,NULL,NULL,1799079658935561,1,0,0,'[{"slot":"persona","document":6,"version":1,"sequence":1}]',2);
INSERT INTO "changes" VALUES(8,2,2,NULL,'Drop the code',1799079658948137,1,0,0,'[{"slot":"persona","document":6,"version":2,"sequence":2}]',2);
INSERT INTO "changes" VALUES(9,3,2,NULL,'It held a code',1799079658949134,1,0,0,'[{"slot":"persona","document":6,"version":2,"sequence":2}]',2);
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
INSERT INTO "contents" VALUES(5,0,0,'sha256:c39a1a84a2aeaed00a8fa68ebf31bf323f84384c92acdd2fb9ff286d0b1f9bc9',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(6,0,1,'sha256:259f6dda047391b2a44f0f61fe869e4e8acd201a061901af822e8a6dcaed3eeb','you are {{agent}}.','You are {{agent}}.',5);
INSERT INTO "contents" VALUES(7,0,0,'sha256:c12b05a7a28085385ce27eebdc7b2a7f9952612e6c6b0ade8664e73dd1cb081e',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":["nexus.memory.write","nexus.memory.grep","nexus.graph.delegate_task"],"runner_executor_public_ids":["01a2e181-05a7-7d33-8414-8bae284d85ef"],"runner_tool_names":null,"approval_mode":"rules","approval_rules":[{"tool":"bash","verdict":"deny","path":"command","match":"rm *","reason":"Nothing is deleted here."},{"tool":"bash","verdict":"ask","path":"command","match":"git push*"},{"tool":"*","verdict":"allow"}],"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":["lab/spare"]}',5);
INSERT INTO "contents" VALUES(8,0,1,'sha256:03a6904e45822cb67e84eee05be92fceea2f6f0ddfc2677b6f190e9eaf2d937f','you are {{agent}} of {{workspace}}. today is {{date}}.
help {{user}}.
','You are {{agent}} of {{workspace}}. Today is {{date}}.
Help {{user}}.
',5);
INSERT INTO "contents" VALUES(9,0,0,'sha256:3c29174b3b69c90b679ddca8a889e5385cf29ec6a612d46b71ec41649f21a479',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":{"bindings":[]},"conversation_reach":null,"compaction_policy":{"mode":"kernel","model":"lab/large"},"lifecycle_hooks":null,"default_model":"lab/small","fallback_models":[]}',6);
INSERT INTO "contents" VALUES(10,0,1,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e','be brief.','Be brief.',6);
INSERT INTO "contents" VALUES(11,0,1,'sha256:b8677196017272496e9c4668dca4aad430d0efaaa01573cd5f20e9cce96b1570','keep every decision.','Keep every decision.',6);
INSERT INTO "contents" VALUES(12,0,0,'sha256:828700475ab9eb54ddb3010ed881e83709818246a1854e1b3ba04cf5ca33557b',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/spare","fallback_models":[]}',8);
INSERT INTO "contents" VALUES(13,0,1,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17','find the flaw.','Find the flaw.',8);
INSERT INTO "contents" VALUES(14,0,0,'sha256:2ce89f5e78d8214e20e2d36c1d850006231a72b52d5a31b550dcd0c056fa1364',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":{"stop":{"tool":"review","timeout_ms":300000,"max_continuations":2}},"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(15,0,1,'sha256:8c384f369445ee0f0e70f305dc1b60d57932ab5166307b8729fe2504c566673e','check twice.','Check twice.',5);
INSERT INTO "contents" VALUES(16,0,1,'sha256:6a8b5f789b7e0067e0c7a60e59f55151ef11f234071cb364d9cf06726fe5d286','check twice, {{user}}.','Check twice, {{user}}.',5);
INSERT INTO "contents" VALUES(17,0,1,'sha256:29fd2146ff50a2fec0a2bb57458c4db52c23a315ceedbe6600e931541d242c2b','un atelier où l''on écrit 日本語 🙂.','Un atelier où l''on écrit 日本語 🙂.',7);
INSERT INTO "contents" VALUES(18,0,1,NULL,NULL,NULL,2);
INSERT INTO "contents" VALUES(19,0,0,'sha256:d321f2367834226fbb9faaf9e5294542f627ee276b2b3295c38fc39a9e84eb36',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"type":"function","function":{"name":"delegate_task","description":"Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The copy sees nothing of this conversation."},"model":{"type":"string","description":"The model to use, as provider/model. Leave it out to use yours."},"wait":{"type":"boolean","description":"If true, the answer is this call''s result. Otherwise it arrives later, as a message."},"tools":{"type":"array","description":"The names of those of your tools that the copy may use. Leave it out to allow all.","items":{"type":"string"}}},"required":["prompt"]}}},{"type":"function","function":{"name":"memory_grep","description":"Find the lines of memory documents that match a pattern.","parameters":{"type":"object","properties":{"pattern":{"type":"string","description":"A regular expression, in RE2 syntax."},"path":{"type":"string","description":"A root, or a root and a folder, to keep to: agent/notes. Leave it out for all."},"ignore_case":{"type":"boolean","description":"Whether to match in any letter case."},"limit":{"type":"integer","description":"The most lines to return.","minimum":1}},"required":["pattern"]}}},{"type":"function","function":{"name":"memory_write","description":"Create a memory document, or replace all of one.","parameters":{"type":"object","properties":{"path":{"type":"string","description":"The document''s root (conversation, workspace, agent or speaker), a slash, and its path there: agent/notes.md."},"content":{"type":"string","description":"The document''s whole text."}},"required":["path","content"]}}}]',5);
INSERT INTO "contents" VALUES(20,0,0,'sha256:6a7980e1decbd90572be4a13ca762c4ee60a70924d0c0578599873c1578504fb',NULL,'{"default_runner_executor_public_id":null,"executors":[],"runner_candidates":[{"runner_executor_public_id":"01a2e181-05a7-7d33-8414-8bae284d85ef","display_name":"runner","environment":{"os":"linux"}}]}',5);
INSERT INTO "contents" VALUES(21,0,0,'sha256:44843aa98b6ae4acbb41c064a2ba609a26365e774ed1ae7954e37f275e84c3b0',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":18,"role":"system","version":{"of":6,"number":1},"slot":"persona"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(22,0,0,'sha256:9c3b351264227e9df3389d1292fa164195881b3ebd3f2703b330ac5c9f7672bd',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',5);
INSERT INTO "contents" VALUES(23,0,1,'sha256:66816ea51bae7084b9ac1e80b90204f6ffcf2b1dc4f37ceb16609583d68c4087','{{user}} likes the conclusion first.','{{user}} likes the conclusion first.',2);
INSERT INTO "contents" VALUES(24,0,1,'sha256:ddc1aab06d757b564edd8f8b3d2bd83ffaa36c156f2249fc2cf95300f7c4942f','ship on friday.','Ship on Friday.',7);
INSERT INTO "contents" VALUES(25,0,1,'sha256:27474f53868fd03738ea87ebac1bdef54453d95527b0c95b9c7bda025ca3d2bb','ship on monday.','Ship on Monday.',7);
INSERT INTO "contents" VALUES(26,1,1,'sha256:c6a98bbf2161712ca29f35eea21c1fade1c2cbbf0a984f0a57b104a349299bfa','version 2.1','Version 2.1',7);
INSERT INTO "contents" VALUES(27,0,1,'sha256:7e40e2c27026a10867c3ac60e0a53316762173d9e74b82ae645f694f7ef5791e','thé, no milk.','Thé, no milk.',2);
INSERT INTO "contents" VALUES(28,0,1,'sha256:10b86beba1437c793a1b3be6d91e6465bbb2abe40946112e0bf4b351d9855692','obsolete.','Obsolete.',7);
INSERT INTO "contents" VALUES(29,0,1,'sha256:ce3477a7f6d60e47d836049f6676d0989e5f330dab58323f52edcceae060c3da','tag, then push.','Tag, then push.',5);
INSERT INTO "contents" VALUES(30,0,0,'sha256:20f384264aeb02df4af9438c031710baf8d1ce249873074656cae726132e8366',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":26,"version":{"of":8,"number":1},"scope":"conversation","path":"notes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(31,0,0,'sha256:dcc0b8ae979643d00e3365fe731c9788eaf5512250d374d4ed23b5a4bbb7c8f3',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"max_output_tokens":4000,"provider_options":{"temperature":0.50},"route":{"model":"lab/large","credential":"LAB_KEY","reasoning_enabled":true,"reasoning_effort":"high","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large","effort":"high","reasoning":true}}',5);
INSERT INTO "contents" VALUES(32,1,1,'sha256:51afaf47717ad8a7802cc9a9472fccc899ec51446598b059ee76075e4dcd51fc','version 2.1: tests pass','Version 2.1: tests pass',7);
INSERT INTO "contents" VALUES(33,0,0,'sha256:4ff2202a9b941d8879b423e51537b585c2999c915f08182071fe3755517dada4',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":32,"version":{"of":8,"number":2},"scope":"conversation","path":"notes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read"}]}',5);
INSERT INTO "contents" VALUES(34,0,0,'sha256:8759a396ef673ad00702e9f50127bee2bac4e22f26670513041953c998ad5173',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large","streak":1}}',5);
INSERT INTO "contents" VALUES(35,0,0,'sha256:028f7128c9455e89ec3f6806bd03168b5d10f108a22a1b92a7c14afd6a7c0e55',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":32,"version":{"of":8,"number":2},"scope":"conversation","path":"notes.md"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(36,0,0,'sha256:21500dc36922edb60fddf7009e57ab2e7c24a9a917ab07ba1312e4cc69de5161',NULL,'{"selection":{"source":"default","model":"lab/spare","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"lab/spare"}}',5);
INSERT INTO "contents" VALUES(37,0,0,'sha256:bc8847bf4d8bae3eb084d2f113e4d256ecfca73ac29206a5fa91ab61d1b67f03',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"type":"function","function":{"name":"delegate_task","description":"Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The copy sees nothing of this conversation."},"model":{"type":"string","description":"The model to use, as provider/model. Leave it out to use yours."},"wait":{"type":"boolean","description":"If true, the answer is this call''s result. Otherwise it arrives later, as a message."},"tools":{"type":"array","description":"The names of those of your tools that the copy may use. Leave it out to allow all.","items":{"type":"string"}}},"required":["prompt"]}}},{"type":"function","function":{"name":"memory_grep","description":"Find the lines of memory documents that match a pattern.","parameters":{"type":"object","properties":{"pattern":{"type":"string","description":"A regular expression, in RE2 syntax."},"path":{"type":"string","description":"A root, or a root and a folder, to keep to: agent/notes. Leave it out for all."},"ignore_case":{"type":"boolean","description":"Whether to match in any letter case."},"limit":{"type":"integer","description":"The most lines to return.","minimum":1}},"required":["pattern"]}}},{"type":"function","function":{"name":"memory_write","description":"Create a memory document, or replace all of one.","parameters":{"type":"object","properties":{"path":{"type":"string","description":"The document''s root (conversation, workspace, agent or speaker), a slash, and its path there: agent/notes.md."},"content":{"type":"string","description":"The document''s whole text."}},"required":["path","content"]}}},{"type":"function","function":{"name":"read","description":"Read a file.","parameters":{"type":"object"}},"route":{"kind":"runner","runner_executor_public_id":"01a2e181-05a7-7d33-8414-8bae284d85ef","tool_name":"read"},"defer_loading":true}]',5);
INSERT INTO "contents" VALUES(38,0,0,'sha256:d2bf05cb11aa6236961ef428b4325647b9d3ce5921141ca12d20b9a5de403f06',NULL,'{"default_runner_executor_public_id":"01a2e181-05a7-7d33-8414-8bae284d85ef","executors":[{"runner_executor_public_id":"01a2e181-05a7-7d33-8414-8bae284d85ef","display_name":"runner","environment":{"os":"linux"}}],"runner_candidates":[{"runner_executor_public_id":"01a2e181-05a7-7d33-8414-8bae284d85ef","display_name":"runner","environment":{"os":"linux"}}]}',5);
INSERT INTO "contents" VALUES(39,0,0,'sha256:052bf2055cf9679f4269ea40f0aefc4afc0791daaaf3cf129398404061203ec4',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(40,0,0,'sha256:949a504e28a991c85c6de752c24487d1b6af56ba55fc25fdad304ad11c89dacc',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"lab/large","next":1,"spent":["lab/large"]}}',5);
INSERT INTO "contents" VALUES(41,0,0,'sha256:1c7266e7e67add7ac5c80b2642c21aef875d6fdd427a3fa24292fc95f4513c25',NULL,'{"selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',5);
INSERT INTO "contents" VALUES(43,0,0,'sha256:8aac882bfecb9d36d016fc39922f98721562c34ab3e277732ecf11e9efa7d8bd',NULL,'{"entries":[{"content":16,"role":"system","slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(44,0,0,'sha256:5f520f00daa5a09d57841e17ec2cf2a7eb9bad406c50332961a3e29870d9593c',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',5);
INSERT INTO "contents" VALUES(45,0,0,'sha256:eafe8a1c2cf0f189ebf9177f6015735ecd1b4b7a63ab1fccb54d6d671f134302',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":"raw","prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(46,0,0,'sha256:6c52e575a3cc6a08eb4a4c02027da0a351a5f16343be1c7941923cab66d04bf1',NULL,'{"entries":[],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(47,0,0,'sha256:4183cce4dbc2b0b0a72c17582d57167b5436e66758e779bf9eaffbf186113d5d',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":"assembly","prompt_template":{"variables":{"tone":"brief"},"blocks":[{"type":"slot","slot":"persona"},{"type":"history"},{"type":"inline","role":"developer","text":"Be {{tone}}."},{"type":"input"}]},"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5);
INSERT INTO "contents" VALUES(48,0,0,'sha256:e300cad4c445711bc5f9497717400b713935ecd4c55ab49399b9006a815c5c90',NULL,'{"entries":[{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5);
INSERT INTO "contents" VALUES(49,0,0,'sha256:91e31acea61b7366a791f33cab1ae0d1444f9d4ef6b780f9306547b9cd60862b',NULL,'{"entries":[{"content":10,"role":"developer","version":{"of":2,"number":1},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"}],"bindings":[],"summarizer":{"content":11,"role":"system","version":{"of":3,"number":1}}}',6);
INSERT INTO "contents" VALUES(50,0,0,'sha256:6f7c3d73d6675171097a64d9660ba05ad265c8e0c9ffbb0d06b4591f89915e3f',NULL,'{"selection":{"source":"default","model":"lab/small","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/small","credential":"LAB_KEY","context_window":1000},"progress":{"identity":"lab/small"}}',6);
INSERT INTO "contents" VALUES(51,0,0,'sha256:38855ad58196a6f04dbccf89d6e7af1b6dfe6f097d6501c4fb903aff0a791d0a',NULL,'{"entries":[{"content":11,"role":"system","version":{"of":3,"number":1},"slot":"summarizer"}],"bindings":[]}',6);
INSERT INTO "contents" VALUES(52,0,0,'sha256:5f520f00daa5a09d57841e17ec2cf2a7eb9bad406c50332961a3e29870d9593c',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',6);
INSERT INTO "contents" VALUES(53,0,0,'sha256:87a353b33ce355eab63a1864b90f7f65aff27a8eef6c976ee80b7e740bb71973',NULL,'{"selection":{"source":"default","model":"mart/thinker","constraint":"any","alternatives":[]},"fallback_models":["gone/m","lab/spare"],"provider_options":{"top_k":5},"route":{"model":"mart/thinker","credential":"MART_KEY","context_window":200000,"max_input_tokens":150000,"format":"anthropic_messages","base_url":"https://models.example/v1","prices":[{"input":2,"output":10,"cache_read":0.5}]},"progress":{"identity":"mart/thinker"}}',5);
INSERT INTO "contents" VALUES(54,0,0,'sha256:5608f8934406b8a3ad47d76e53cf27192231e548d88b89a36bb52404da1bac4f',NULL,'{"selection":{"source":"default","model":"mart/thinker","constraint":"any","alternatives":[]},"fallback_models":["gone/m","lab/spare"],"provider_options":{"top_k":5},"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"mart/thinker","next":2,"spent":["mart/thinker"]}}',5);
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
  "workspace_id" integer NOT NULL,
  CONSTRAINT "conversations_owners_workspace" FOREIGN KEY ("workspace_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "conversations" VALUES(1,'01a2e181-05b8-7942-91e1-850acaeaf59a',2,5,0,0,0,'Release',1799079658936606,7);
INSERT INTO "conversations" VALUES(2,'01a2e181-05b9-7800-907c-d181c81f0920',2,5,0,0,0,'Redacted',1799079658937524,7);
INSERT INTO "conversations" VALUES(3,'01a2e181-060d-7c19-a492-7d15449b3172',2,5,0,0,0,'Fallback',1799079659021793,7);
INSERT INTO "conversations" VALUES(4,'01a2e181-061d-7c1b-8892-d66d795e52b2',2,5,0,0,0,'Delegation',1799079659037793,7);
INSERT INTO "conversations" VALUES(5,'01a2e181-0622-7508-8c9b-c1a8581d1720',2,5,4,4,1,NULL,1799079659042330,7);
INSERT INTO "conversations" VALUES(6,'01a2e181-062b-7e96-aae0-d1d9f83ae5c0',2,5,0,0,0,'Stop hook',1799079659051956,7);
INSERT INTO "conversations" VALUES(7,'01a2e181-063c-7da6-bcd1-ed916c692e3b',2,5,0,0,0,'Raw',1799079659068894,7);
INSERT INTO "conversations" VALUES(8,'01a2e181-0643-7e69-9f83-e5c9985090d5',2,5,0,0,0,'Template',1799079659075944,7);
INSERT INTO "conversations" VALUES(9,'01a2e181-0647-7c07-84e6-a30982c26513',2,6,0,0,0,'Small window',1799079659079788,7);
INSERT INTO "conversations" VALUES(10,'01a2e181-065f-76d5-8cf8-3e314ef65974',2,6,0,0,0,'Compaction',1799079659103448,7);
INSERT INTO "conversations" VALUES(11,'01a2e181-0672-7302-acd2-3d59ac58d763',2,5,0,0,0,'Unread',1799079659122197,7);
INSERT INTO "conversations" VALUES(12,'01a2e181-067b-7704-9273-556ee415fb56',2,5,0,0,0,'Leased',1799079659131460,7);
INSERT INTO "conversations" VALUES(13,'01a2e181-067d-76b1-80d7-715384115b50',2,5,0,0,0,'Open',1799079659133438,7);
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
INSERT INTO "epochs" VALUES(1,6);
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
  "capture_id" integer NOT NULL, "failure_count" integer NOT NULL DEFAULT (0), "answer_count" integer NOT NULL DEFAULT (0), "lease" text NOT NULL DEFAULT (''), "lease_seconds" integer NOT NULL DEFAULT (0), "leased_until" datetime NULL,
  CONSTRAINT "executions_captures_capture" FOREIGN KEY ("capture_id") REFERENCES "captures" ("id") ON DELETE NO ACTION
);
INSERT INTO "executions" VALUES(1,2,1,5,0,22,'completed',1,1,4,1799079658938503,1799079658947049,NULL,NULL,'',NULL,NULL,NULL,'I do.',1,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(2,1,1,5,0,31,'completed',3,8,12,1799079658960988,1799079658979943,NULL,NULL,'',NULL,NULL,NULL,'La version 2.1 est prête ✓',2,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(3,1,2,5,0,34,'failed',1,1,4,1799079658980998,1799079658987038,NULL,NULL,'',NULL,'blocked',NULL,NULL,3,1,0,'',0,NULL);
INSERT INTO "executions" VALUES(4,1,3,5,0,22,'canceled',2,2,5,1799079658988126,1799079658996440,NULL,NULL,'',NULL,NULL,NULL,NULL,4,0,0,'',0,NULL);
INSERT INTO "executions" VALUES(5,1,4,5,0,22,'completed',0,0,1,1799079658997541,1799079658999177,NULL,NULL,'',NULL,NULL,NULL,'It shipped.',5,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(6,1,4,5,5,36,'completed',1,1,4,1799079659014542,1799079659020911,NULL,NULL,'',NULL,NULL,NULL,'v2.1 shipped.',5,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(7,3,1,5,0,40,'completed',2,2,9,1799079659024103,1799079659036819,NULL,NULL,'',NULL,NULL,NULL,'It is short.',6,2,1,'',0,NULL);
INSERT INTO "executions" VALUES(8,4,1,5,0,22,'completed',1,1,3,1799079659038764,1799079659051095,NULL,NULL,'',NULL,NULL,NULL,'There are seven.',7,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(9,5,1,5,0,41,'completed',1,1,4,1799079659042038,1799079659049885,NULL,NULL,'',NULL,NULL,NULL,'Seven.',8,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(10,6,1,5,0,44,'completed',2,4,12,1799079659053122,1799079659067934,NULL,NULL,'',NULL,NULL,NULL,'Yes: the audit has no findings.',9,0,2,'',0,NULL);
INSERT INTO "executions" VALUES(11,7,1,5,0,44,'completed',1,1,4,1799079659070105,1799079659075075,NULL,NULL,'',NULL,NULL,NULL,'Δώδεκα.',10,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(12,8,1,5,0,44,'completed',0,0,1,1799079659076944,1799079659078545,NULL,NULL,'',NULL,NULL,NULL,'Welcome!',11,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(13,9,1,6,0,50,'completed',5,5,16,1799079659080760,1799079659102537,NULL,NULL,'',NULL,NULL,NULL,'Nothing in them.',12,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(14,10,1,6,0,50,'completed',0,0,1,1799079659104435,1799079659105713,NULL,NULL,'',NULL,NULL,NULL,'Noted 0.',13,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(15,10,2,6,0,50,'completed',0,0,1,1799079659106553,1799079659108026,NULL,NULL,'',NULL,NULL,NULL,'Noted 1.',14,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(16,10,3,6,0,50,'completed',0,0,1,1799079659108921,1799079659110489,NULL,NULL,'',NULL,NULL,NULL,'Noted 2.',15,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(17,10,4,6,0,52,'completed',0,0,1,1799079659111515,1799079659114419,NULL,NULL,'',NULL,NULL,NULL,'Parts were listed.',16,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(18,10,5,6,0,50,'completed',1,1,4,1799079659114419,1799079659120451,NULL,NULL,'',NULL,NULL,NULL,'Noted 3.',17,0,1,'',0,NULL);
INSERT INTO "executions" VALUES(19,11,1,5,0,54,'completed',1,1,5,1799079659123186,1799079659130552,NULL,NULL,'',NULL,NULL,NULL,'One fi',18,1,1,'',0,NULL);
INSERT INTO "executions" VALUES(20,12,1,5,0,22,'running',0,0,0,1799079659132269,NULL,1799083259132269,NULL,'',NULL,NULL,NULL,NULL,19,0,0,'LF6UX4L2O6OUEBAUEDCTRH2ZGJ',120,1799079779132269);
INSERT INTO "executions" VALUES(21,13,1,5,0,22,'running',1,1,3,1799079659134342,NULL,1799083259138384,NULL,'',NULL,NULL,NULL,NULL,20,0,0,'',0,NULL);
CREATE TABLE "executors" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "public_id" uuid NOT NULL,
  "kind" text NOT NULL,
  "access_mode" text NOT NULL,
  "display_name" text NOT NULL,
  "circle_id" integer NOT NULL,
  "announcement_id" integer NOT NULL DEFAULT (0),
  "removed_at" datetime NULL,
  "holder_id" integer NOT NULL, "last_seen_at" datetime NULL,
  CONSTRAINT "executors_owners_holder" FOREIGN KEY ("holder_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "executors" VALUES(1,'01a2e181-05a4-701a-a1ad-4946ff7d2721','application','private','application',2,1,NULL,5,1799079658917206);
INSERT INTO "executors" VALUES(2,'01a2e181-05a6-7040-8a8d-418bc2515aee','application','private','application',2,2,NULL,6,1799079658919050);
INSERT INTO "executors" VALUES(3,'01a2e181-05a7-7d33-8414-8bae284d85ef','runner','private','runner',2,3,NULL,2,1799079658920812);
INSERT INTO "executors" VALUES(4,'01a2e181-05a9-7a30-b988-6fefb7db6281','tool_provider','private','tool_provider',2,4,NULL,2,1799079658922707);
CREATE TABLE formats (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "formats" VALUES(1,0,1,'2027-01-04 16:20:58');
INSERT INTO "formats" VALUES(2,1,1,'2027-01-04 16:20:58');
INSERT INTO "formats" VALUES(3,2,1,'2027-01-04 16:20:58');
INSERT INTO "formats" VALUES(4,3,1,'2027-01-04 16:20:58');
CREATE TABLE "ingredients" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "content_id" integer NOT NULL,
  "document_id" integer NOT NULL,
  "number" integer NOT NULL,
  "manifest_id" integer NOT NULL,
  CONSTRAINT "ingredients_contents_manifest" FOREIGN KEY ("manifest_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "ingredients" VALUES(1,8,1,2,21);
INSERT INTO "ingredients" VALUES(2,17,5,1,21);
INSERT INTO "ingredients" VALUES(3,18,6,1,21);
INSERT INTO "ingredients" VALUES(4,8,1,2,30);
INSERT INTO "ingredients" VALUES(5,17,5,1,30);
INSERT INTO "ingredients" VALUES(6,23,6,2,30);
INSERT INTO "ingredients" VALUES(7,27,9,1,30);
INSERT INTO "ingredients" VALUES(8,26,8,1,30);
INSERT INTO "ingredients" VALUES(9,25,7,2,30);
INSERT INTO "ingredients" VALUES(10,8,1,2,33);
INSERT INTO "ingredients" VALUES(11,17,5,1,33);
INSERT INTO "ingredients" VALUES(12,32,8,2,33);
INSERT INTO "ingredients" VALUES(13,25,7,2,33);
INSERT INTO "ingredients" VALUES(14,8,1,2,35);
INSERT INTO "ingredients" VALUES(15,17,5,1,35);
INSERT INTO "ingredients" VALUES(16,23,6,2,35);
INSERT INTO "ingredients" VALUES(17,32,8,2,35);
INSERT INTO "ingredients" VALUES(18,27,9,1,35);
INSERT INTO "ingredients" VALUES(19,25,7,2,35);
INSERT INTO "ingredients" VALUES(20,8,1,2,39);
INSERT INTO "ingredients" VALUES(21,17,5,1,39);
INSERT INTO "ingredients" VALUES(22,23,6,2,39);
INSERT INTO "ingredients" VALUES(23,27,9,1,39);
INSERT INTO "ingredients" VALUES(24,25,7,2,39);
INSERT INTO "ingredients" VALUES(25,16,0,0,43);
INSERT INTO "ingredients" VALUES(26,17,5,1,43);
INSERT INTO "ingredients" VALUES(27,23,6,2,43);
INSERT INTO "ingredients" VALUES(28,27,9,1,43);
INSERT INTO "ingredients" VALUES(29,25,7,2,43);
INSERT INTO "ingredients" VALUES(30,23,6,2,48);
INSERT INTO "ingredients" VALUES(31,10,2,1,49);
INSERT INTO "ingredients" VALUES(32,17,5,1,49);
INSERT INTO "ingredients" VALUES(33,23,6,2,49);
INSERT INTO "ingredients" VALUES(34,11,3,1,51);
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
INSERT INTO "inputs" VALUES(1,2,'materialized',1,NULL,NULL,1799079658938503,NULL,NULL,'',0,'{}','Do you know my code?',2);
INSERT INTO "inputs" VALUES(2,2,'materialized',1,NULL,NULL,1799079658960988,NULL,NULL,'',0,'{"inline":[{"role":"developer","text":"The branch is main.","position":"lead"}],"choice":{"reasoning_enabled":true,"reasoning_effort":"high","max_output_tokens":4000,"provider_options":{"temperature":0.50}}}','Prépare la version 2.1 — 準備して 🚀 <now> & "fast" ',1);
INSERT INTO "inputs" VALUES(3,3,'materialized',2,NULL,NULL,1799079658980998,NULL,NULL,'',0,'{}','And the notes?',1);
INSERT INTO "inputs" VALUES(4,2,'materialized',3,NULL,NULL,1799079658988126,NULL,NULL,'',0,'{}','Wait for the build.',1);
INSERT INTO "inputs" VALUES(5,2,'materialized',4,NULL,NULL,1799079658997541,NULL,NULL,'',0,'{}','Sum it up.',1);
INSERT INTO "inputs" VALUES(6,2,'materialized',1,NULL,NULL,1799079659024103,NULL,NULL,'',0,'{"runner_public_id":"01a2e181-05a7-7d33-8414-8bae284d85ef"}','Read the README.',3);
INSERT INTO "inputs" VALUES(7,2,'materialized',1,NULL,NULL,1799079659038764,NULL,NULL,'',1,'{}','Have the files counted.',4);
INSERT INTO "inputs" VALUES(8,2,'materialized',1,NULL,NULL,1799079659042038,NULL,NULL,'',0,'{"tool_names":["bash"],"approval_mode":"rules","choice":{"model":"lab/large","model_selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"]},"snapshot":{"configuration":7,"texts":{"system_prompt":{"content":8,"role":"system","version":{"of":1,"number":2}}}},"source":"inherited","lineage":{"ancestor":7,"call":16,"memory_cap":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}}','Count the files.',5);
INSERT INTO "inputs" VALUES(9,2,'materialized',1,NULL,NULL,1799079659053122,NULL,NULL,'',0,'{"snapshot":{"configuration":14,"texts":{"system_prompt":{"content":16,"role":"system"}}},"source":"preset"}','Is it safe?',6);
INSERT INTO "inputs" VALUES(10,2,'materialized',1,NULL,NULL,1799079659070105,NULL,NULL,'',0,'{"entries":[{"role":"user","parts":[{"type":"text","text":"Hello"}]},{"role":"assistant","parts":[{"type":"text","text":"Γεια"}]},{"role":"user","parts":[{"type":"text","text":"The time?"}]}],"instructions":"Answer in Greek.","snapshot":{"configuration":45},"source":"inline"}',NULL,7);
INSERT INTO "inputs" VALUES(11,2,'materialized',1,NULL,NULL,1799079659076944,NULL,NULL,'',0,'{"variables":[{"name":"tone","value":"warm"}],"snapshot":{"configuration":47},"source":"inline"}','Greet me.',8);
INSERT INTO "inputs" VALUES(12,2,'materialized',1,NULL,NULL,1799079659080760,NULL,NULL,'',0,'{}','Read the logs.',9);
INSERT INTO "inputs" VALUES(13,2,'materialized',1,NULL,NULL,1799079659104435,NULL,NULL,'',0,'{}','Part 0: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(14,2,'materialized',2,NULL,NULL,1799079659106553,NULL,NULL,'',0,'{}','Part 1: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(15,2,'materialized',3,NULL,NULL,1799079659108921,NULL,NULL,'',0,'{}','Part 2: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(16,2,'materialized',5,NULL,NULL,1799079659111515,NULL,NULL,'',0,'{}','Part 3: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10);
INSERT INTO "inputs" VALUES(17,2,'materialized',1,NULL,NULL,1799079659123186,NULL,NULL,'',0,'{"choice":{"model":"mart/thinker","fallback_models":["gone/m","lab/spare"],"provider_options":{"top_k":5}}}','Look around.',11);
INSERT INTO "inputs" VALUES(18,2,'materialized',1,NULL,NULL,1799079659132269,NULL,NULL,'',0,'{}','Wait.',12);
INSERT INTO "inputs" VALUES(19,2,'materialized',1,NULL,NULL,1799079659134342,NULL,NULL,'',0,'{}','Check the disk.',13);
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
INSERT INTO "owners" VALUES(1,'01a2e181-0418-7685-9636-84921461bd78','human','owner','private','owner','Owner','owner
owner',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(2,'01a2e181-059b-7b11-ae3e-70151f28b62d','human','member','private','ada','Ada Lovelace','ada
ada lovelace',0,0,'','',0,NULL,3);
INSERT INTO "owners" VALUES(3,'01a2e181-059d-7246-86f9-73cc232d5b43','human','admin','private','bob','Bob Ünal','bob
bob ünal',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(4,'01a2e181-059e-75a8-b8c7-b87bf369c373','human','member','private','eve','eve','eve
eve',0,0,'','',0,1799079658911539,0);
INSERT INTO "owners" VALUES(5,'01a2e181-05a0-7af0-bc20-1de1f1cae624','agent','member','account_wide','wren','Wren','wren
wren',2,0,'','',0,NULL,2);
INSERT INTO "owners" VALUES(6,'01a2e181-05a1-7a85-958a-a84562976107','agent','member','private','jay','jay','jay
jay',2,0,'','',0,NULL,1);
INSERT INTO "owners" VALUES(7,'01a2e181-05a2-7d4f-98ea-62aba22bff68','workspace','','account_wide',NULL,'Atelier','
atelier',2,2,'','',0,NULL,1);
INSERT INTO "owners" VALUES(8,'01a2e181-05b1-7210-8948-9af55581f814','agent','member','private','critic','critic','critic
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
INSERT INTO "preset_revisions" VALUES(1,1,'{"configuration":14,"texts":{"system_prompt":{"content":15,"role":"system"}}}',5,NULL,1799079658932248,1);
INSERT INTO "preset_revisions" VALUES(2,2,'{"configuration":14,"texts":{"system_prompt":{"content":16,"role":"system"}}}',5,NULL,1799079658933432,1);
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
INSERT INTO "providers" VALUES(2,'mart','{"name":"mart","enabled":true,"credential":"MART_KEY","format":"anthropic_messages","base_url":"https://models.example/v1","models":[{"name":"thinker","context_window":200000,"max_input_tokens":150000,"prices":[{"input":2,"output":10,"cache_read":0.5}]}]}');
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
INSERT INTO "revisions" VALUES(1,5,1,1,5,1799079658924095,1,'
"default_model"

"defaultModel"
',5);
INSERT INTO "revisions" VALUES(2,5,2,2,5,1799079658926079,1,'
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
',7);
INSERT INTO "revisions" VALUES(3,6,1,1,6,1799079658927553,1,'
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
',9);
INSERT INTO "revisions" VALUES(4,8,1,1,5,1799079658929184,1,'
"default_model"

"defaultModel"
',12);
INSERT INTO "revisions" VALUES(5,8,2,2,5,1799079658930625,0,'',12);
CREATE TABLE "rounds" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "number" integer NOT NULL,
  "step" integer NOT NULL,
  "attempt" integer NOT NULL,
  "model" text NOT NULL,
  "envelope" text NOT NULL,
  "created_at" datetime NOT NULL,
  "input_tokens" integer NULL,
  "cached_input_tokens" integer NULL,
  "cache_write_tokens" integer NULL,
  "output_tokens" integer NULL,
  "reasoning_tokens" integer NULL,
  "latency_ms" integer NULL,
  "cost_usd" real NULL,
  "stop_reason" text NOT NULL,
  "raw_failure" text NOT NULL,
  CONSTRAINT "rounds_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
INSERT INTO "rounds" VALUES(1,3,2,0,1,'lab/large','',1799079658987038,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"action":"give_up","failure":"blocked","attempts":[{"model":"lab/large","outcome":"blocked","at":"2027-01-04T16:20:58.987038Z"}]}');
INSERT INTO "rounds" VALUES(2,7,2,0,1,'lab/large','',1799079659030028,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"action":"retry","retry_after_ms":500,"attempts":[{"model":"lab/large","outcome":"transient","at":"2027-01-04T16:20:59.030028Z"}]}');
INSERT INTO "rounds" VALUES(3,7,3,0,2,'lab/large','',1799079659031184,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"action":"switch","attempts":[{"model":"lab/large","outcome":"unavailable","at":"2027-01-04T16:20:59.031184Z"}]}');
INSERT INTO "rounds" VALUES(4,19,1,1,0,'mart/thinker','sha256:5e0e7f1dbf72b805ee39df9af93dca01ff6547d12871e12a6671c6bcb4561e97',1799079659125409,1000,600,NULL,100,NULL,250,0.0021,'called_tools','');
INSERT INTO "rounds" VALUES(5,19,2,0,1,'mart/thinker','sha256:6e04a60db95410652d77d9ce1da60c2acfd65c169e0920218c26a6b2fd814322',1799079659129009,NULL,NULL,NULL,NULL,NULL,250,NULL,'','{"action":"switch","attempts":[{"model":"mart/thinker","outcome":"unavailable","message":"No such model.","at":"2027-01-04T16:20:59.129009Z"},{"model":"gone/m","outcome":"unknown_provider","skipped":true,"at":"2027-01-04T16:20:59.129009Z"}]}');
INSERT INTO "rounds" VALUES(6,19,3,0,0,'lab/spare','sha256:932647f77f6cb73ccd48a2583db5cd6603fff17f1f201f9234201d317a185190',1799079659130552,1100,NULL,NULL,2,NULL,250,NULL,'output_limit','');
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
INSERT INTO "seats" VALUES(24,2,1,12);
INSERT INTO "seats" VALUES(25,5,0,12);
INSERT INTO "seats" VALUES(26,2,1,13);
INSERT INTO "seats" VALUES(27,5,0,13);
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
INSERT INTO "steps" VALUES(1,1,22,'lab/large','sha256:092bd9d58e95822460458ff3930136376df22acd9947eb166517f633ba6d17a5',1799079658942679,NULL,'',1);
INSERT INTO "steps" VALUES(2,1,31,'lab/large','sha256:cb1f8a46b30b71bafabcf8b721332f1b5496a630758d624b8521bcd737dffd81',1799079658964626,'Je vérifie d''abord.','[{"type":"thinking","thinking":"Tests first.","signature":"c2ln"}]',2);
INSERT INTO "steps" VALUES(3,2,31,'lab/large','sha256:0f47c685fe2cf40013cf643cb77dde0d9aa89ac57478c0446fdbcd26f40a5f4b',1799079658970146,NULL,'[{"type":"reasoning","id":"rs_1","encrypted_content":"b3BhcXVl","summary":[]}]',2);
INSERT INTO "steps" VALUES(4,3,31,'lab/large','sha256:1a07e32fa0414f106335649eb4f17ea52a5fb05b123e16c0b55d968d24830c95',1799079658973948,NULL,'',2);
INSERT INTO "steps" VALUES(5,1,22,'lab/large','sha256:015dd200611d9eaec67668ae07131481854a8f932dc18d07f107b5e92f2ba773',1799079658983564,NULL,'',3);
INSERT INTO "steps" VALUES(6,1,22,'lab/large','sha256:918a97f8a9714a07bb47e9c3be618596a32f5be8a471d5c82df60dbf944882f1',1799079658990921,NULL,'',4);
INSERT INTO "steps" VALUES(7,2,22,'lab/large','sha256:2e0436c9c03af65bb7aad7f88a174e7fb31bea67d4f189a64b21bc6139702cb7',1799079658995218,NULL,'',4);
INSERT INTO "steps" VALUES(8,1,36,'lab/spare','sha256:da6d0389f268987c65913cb0e6a504ded6d954f7225f0f83d1512485ef8f2d6d',1799079659017239,NULL,'',6);
INSERT INTO "steps" VALUES(9,1,22,'lab/large','sha256:914c0aa0c3e3dea7561ebd0d0097a673260a5916155147d52da07918cd3df3a3',1799079659026776,NULL,'[{"type":"thinking","thinking":"Only for large.","signature":"bGc="}]',7);
INSERT INTO "steps" VALUES(10,2,40,'lab/spare','sha256:738de11e5c788d139f7096ec2b786dd9edbcf4b25fbcc140f1d42fe6b7e974f1',1799079659033402,NULL,'',7);
INSERT INTO "steps" VALUES(11,1,22,'lab/large','sha256:c9ce49a09662488fd8d2f7bb0bd665a66dcf7c34dc45adc7475f77e559f4f6f0',1799079659042038,NULL,'',8);
INSERT INTO "steps" VALUES(12,1,41,'lab/large','sha256:c7c51532886d3477b95f5b9b29bce9535b3ae03ddaa6367c98109392b64f967b',1799079659046052,NULL,'',9);
INSERT INTO "steps" VALUES(13,1,44,'lab/large','sha256:f3fbdecf44686094d62aa5f8a30ae22be75f21376f89b5706ab265dbb2c58d5b',1799079659055586,NULL,'',10);
INSERT INTO "steps" VALUES(14,2,44,'lab/large','sha256:48063f71c79cc8d3e8936d2368ceb5e3564d3fc4b8c0e9ae1b46aa0c5eed895a',1799079659062667,NULL,'',10);
INSERT INTO "steps" VALUES(15,1,44,'lab/large','sha256:ebcbd07a4fd5cad66daa8a96ac4f7e83c84ebbf6b507e6272dae7475990ab6e8',1799079659072027,NULL,'',11);
INSERT INTO "steps" VALUES(16,1,50,'lab/small','sha256:4799bb541c8c18a9461013ac8df23297b0598db69bbfd322c3f639c74ba13456',1799079659083234,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(17,2,50,'lab/small','sha256:bce6a709a39dc314e2982f4f91722d1332c77b186fba56987b86a402b1c715a2',1799079659087339,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(18,3,50,'lab/small','sha256:4b14984d09e0d6b7deb74069617335cba84e47dfcd26ae5baf64aa1572c55c94',1799079659091178,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(19,4,50,'lab/small','sha256:267c3f536e41911602a843ca8e5a43d4d6822f2f7c10daffe771dfb0d8ca09e9',1799079659095342,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13);
INSERT INTO "steps" VALUES(20,5,50,'lab/small','sha256:f1a71d7653a693e59341b708080c6fe1b8514f4c946b21d368f68c9a99ccc091',1799079659099394,NULL,'',13);
INSERT INTO "steps" VALUES(21,1,50,'lab/small','sha256:aa1ad56ecfdeb2272bec7bb7ecbae99bc4dc8a1c958045d39511638a634913ea',1799079659117333,NULL,'',18);
INSERT INTO "steps" VALUES(22,1,53,'mart/thinker','sha256:efdfeee000b0c5a27243392cd1eac80f6972f7106751a1a3ba6780371a6794d0',1799079659125409,NULL,'[{"type":"thinking","thinking":"List first.","signature":"c2ln"},{"type":"tool_use","id":"toolu_1","name":"bash","input":{"command":"ls"}}]',19);
INSERT INTO "steps" VALUES(23,1,22,'lab/large','sha256:7acbf3c7ac7b780aea3263851f1f82c77efe84126fd5e7f283f11a33b5f12335',1799079659136129,NULL,'',21);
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
INSERT INTO "tokens" VALUES(1,'1be74106f3e5e557d692e2eabe12a3a8913c351c8d9b634764ab4ec31ee1899a',0,NULL,1799079658520532,NULL,NULL,1);
INSERT INTO "tokens" VALUES(2,'1a47279d2ac8128cfe820df8697711489583040c5fabef37eed1d4e8873ddcfb',0,NULL,1799079658907795,NULL,NULL,2);
INSERT INTO "tokens" VALUES(3,'44389fb01002a2f64b71a8308e56e9952977b56128ab39c07553cd7b2af8ab7d',0,NULL,1799079658909196,NULL,NULL,3);
INSERT INTO "tokens" VALUES(4,'a263113d06fd0dd9a4f66048d5355ce3964eb932633afcf522c618a74f553c50',0,NULL,1799079658910413,NULL,NULL,4);
INSERT INTO "tokens" VALUES(5,'d5373d21169cad3faa53427d95e56b640fb3086d8d3615afa948d42c3ce95a0b',0,NULL,1799079658912754,NULL,NULL,5);
INSERT INTO "tokens" VALUES(6,'fb2c00c4231cacb48ce12207ea1c4bbe5b849423bc48d05f3102213186f8d34c',0,NULL,1799079658913724,NULL,NULL,6);
INSERT INTO "tokens" VALUES(7,'cd58af3f183ab38f1b4f00601ca29090fb95c8ffb2e1367bbae7354d6d66f12a',1,NULL,1799079658916184,NULL,NULL,5);
INSERT INTO "tokens" VALUES(8,'5304cc6abd8cd0722dd161816603c7bb7fdea7f4c10da4b85369fb6aa5ff1d3f',2,NULL,1799079658918065,NULL,NULL,6);
INSERT INTO "tokens" VALUES(9,'d8e895ce6845cf6eab309c7fc1d6ae4abb0a22ec73506f6a1af1d3a32ddd9b3e',3,NULL,1799079658919957,NULL,NULL,2);
INSERT INTO "tokens" VALUES(10,'14c2cb3453e1b7af811f181efa6ad4409ea53398c65fd9114695bcdbeb6899e2',4,NULL,1799079658921722,NULL,NULL,2);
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
INSERT INTO "tool_calls" VALUES(1,2,5,1,'','call_1','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079658942679,NULL,NULL,'{"command":"true"}','','"ok"',NULL,NULL,1);
INSERT INTO "tool_calls" VALUES(2,1,5,1,'','call_2','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079658964626,NULL,NULL,'{"timeout":1.0e1,"command":"make test"}','','{"passed":12,"took":1.50,"note":"größer <ok>"}',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(3,1,5,1,'','call_3','bash','bash','denied','deny',0,'Nothing is deleted here.',0,'application',1,0,0,0,1799079658964626,NULL,'approval_denied: Nothing is deleted here.','{"command":"rm -rf build"}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(4,1,5,1,'','call_4','bash','bash','failed','allow',2,NULL,0,'application',1,1,0,0,1799079658964626,NULL,'exit status 2','{"command":"make lint"}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(5,1,5,1,'','call_5','nonesuch','nonesuch','failed','',NULL,NULL,0,'',0,0,0,0,1799079658964626,NULL,'unknown_tool: there is no tool called "nonesuch"','{}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(6,1,5,2,'','call_6','memory_write','nexus.memory.write','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799079658970146,NULL,NULL,'{"path":"conversation/notes.md","content":"Version 2.1: tests pass"}','','{"path":"conversation/notes.md","version":2}',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(7,1,5,2,'','call_7','memory_grep','nexus.memory.grep','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799079658970146,NULL,NULL,'{"pattern":"tests|Ship"}','','{"matches":[{"line":1,"path":"conversation/notes.md","text":"Version 2.1: tests pass"},{"line":1,"path":"workspace/plan.md","text":"Ship on Monday."}],"truncated":false}',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(8,1,5,3,'','call_8','bash','bash','succeeded','ask',1,NULL,2,'application',1,1,0,0,1799079658973948,NULL,NULL,'{"command":"git push"}','','"pushed\n"',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(9,1,5,3,'','call_9','bash','bash','denied','ask',1,NULL,2,'application',1,0,0,0,1799079658973948,NULL,'approval_denied: Not by force.','{"command":"git push --force"}','','',NULL,NULL,2);
INSERT INTO "tool_calls" VALUES(10,1,5,1,'','call_10','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079658983564,NULL,NULL,'{"command":"cat NOTES"}','','"Faster."',NULL,NULL,3);
INSERT INTO "tool_calls" VALUES(11,1,5,1,'','call_11','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079658990921,NULL,NULL,'{"command":"make"}','','"building"',NULL,NULL,4);
INSERT INTO "tool_calls" VALUES(12,1,5,2,'','call_12','bash','bash','canceled','allow',2,NULL,0,'application',1,0,0,0,1799079658995218,NULL,'canceled: the turn ended before the call did','{"command":"sleep 600"}','','',NULL,NULL,4);
INSERT INTO "tool_calls" VALUES(13,1,5,1,'','call_13','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079659017239,NULL,NULL,'{"command":"git tag"}','','"v2.1"',NULL,NULL,6);
INSERT INTO "tool_calls" VALUES(14,3,5,1,'','call_14','read','read','succeeded','allow',2,NULL,0,'runner',3,3,0,0,1799079659026776,NULL,NULL,'{"path":"README.md"}','','"# Amber"',NULL,NULL,7);
INSERT INTO "tool_calls" VALUES(15,3,5,2,'','call_15','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079659033402,NULL,NULL,'{"command":"wc README.md"}','','"1 2 8"',NULL,NULL,7);
INSERT INTO "tool_calls" VALUES(16,4,5,1,'','call_16','delegate_task','nexus.graph.delegate_task','succeeded','allow',2,NULL,0,'kernel',0,0,0,5,1799079659042038,NULL,NULL,'{"prompt":"Count the files.","wait":true,"tools":["bash"]}','','"Seven."',NULL,NULL,8);
INSERT INTO "tool_calls" VALUES(17,5,5,1,'','call_17','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079659046052,NULL,NULL,'{"command":"ls | wc -l"}','','"7"',NULL,NULL,9);
INSERT INTO "tool_calls" VALUES(18,6,5,1,'','call_18','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799079659055586,NULL,NULL,'{"command":"make audit"}','','"clean"',NULL,NULL,10);
INSERT INTO "tool_calls" VALUES(19,6,5,1,'stop',NULL,'review','review','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799079659058858,NULL,NULL,'{"event":"stop","conversation_public_id":"01a2e181-062b-7e96-aae0-d1d9f83ae5c0","output_preview":"Yes."}','','{"continue":true,"feedback":"Say why."}','Yes.',NULL,10);
INSERT INTO "tool_calls" VALUES(20,6,5,2,'','call_19','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799079659062667,NULL,NULL,'{"command":"cat audit.log"}','','"0 findings"',NULL,NULL,10);
INSERT INTO "tool_calls" VALUES(21,6,5,2,'stop',NULL,'review','review','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799079659065890,NULL,NULL,'{"event":"stop","conversation_public_id":"01a2e181-062b-7e96-aae0-d1d9f83ae5c0","output_preview":"Yes: the audit has no findings."}','','{"continue":false}','Yes: the audit has no findings.',NULL,10);
INSERT INTO "tool_calls" VALUES(22,7,5,1,'','call_20','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799079659072027,NULL,NULL,'{"command":"date"}','','"12:00"',NULL,NULL,11);
INSERT INTO "tool_calls" VALUES(23,9,6,1,'','call_21','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799079659083234,NULL,NULL,'{"command":"cat 0.log"}','','"log 0: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(24,9,6,2,'','call_22','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799079659087339,NULL,NULL,'{"command":"cat 1.log"}','','"log 1: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(25,9,6,3,'','call_23','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799079659091178,NULL,NULL,'{"command":"cat 2.log"}','','"log 2: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(26,9,6,4,'','call_24','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799079659095342,NULL,NULL,'{"command":"cat 3.log"}','','"log 3: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(27,9,6,5,'','call_25','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799079659099394,NULL,NULL,'{"command":"cat huge.log"}','','"huge: b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b"',NULL,NULL,13);
INSERT INTO "tool_calls" VALUES(28,10,6,1,'','call_26','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799079659117333,NULL,NULL,'{"command":"true"}','','"ok"',NULL,NULL,18);
INSERT INTO "tool_calls" VALUES(29,11,5,1,'','toolu_1','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079659125409,NULL,NULL,'{"command":"ls"}','','"a.txt"',NULL,NULL,19);
INSERT INTO "tool_calls" VALUES(30,13,5,1,'','call_27','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799079659136129,NULL,NULL,'{"command":"df"}','','"41% used"',NULL,NULL,21);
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
INSERT INTO "turns" VALUES(1,2,1,'reply',2,1799079658938503,1,0,1);
INSERT INTO "turns" VALUES(2,1,1,'reply',2,1799079658960988,1,0,2);
INSERT INTO "turns" VALUES(3,1,2,'reply',3,1799079658980998,2,0,3);
INSERT INTO "turns" VALUES(4,1,3,'reply',2,1799079658988126,3,0,4);
INSERT INTO "turns" VALUES(5,1,4,'reply',2,1799079658997541,4,0,5);
INSERT INTO "turns" VALUES(6,3,1,'reply',2,1799079659024103,1,0,6);
INSERT INTO "turns" VALUES(7,4,1,'reply',2,1799079659038764,1,0,7);
INSERT INTO "turns" VALUES(8,5,1,'reply',2,1799079659042038,1,0,8);
INSERT INTO "turns" VALUES(9,6,1,'reply',2,1799079659053122,1,0,9);
INSERT INTO "turns" VALUES(10,7,1,'reply',2,1799079659070105,1,0,10);
INSERT INTO "turns" VALUES(11,8,1,'reply',2,1799079659076944,1,0,11);
INSERT INTO "turns" VALUES(12,9,1,'reply',2,1799079659080760,1,0,12);
INSERT INTO "turns" VALUES(13,10,1,'reply',2,1799079659104435,1,0,13);
INSERT INTO "turns" VALUES(14,10,2,'reply',2,1799079659106553,2,0,14);
INSERT INTO "turns" VALUES(15,10,3,'reply',2,1799079659108921,3,0,15);
INSERT INTO "turns" VALUES(16,10,4,'compaction',2,1799079659111515,3,0,16);
INSERT INTO "turns" VALUES(17,10,5,'reply',2,1799079659114419,4,4,16);
INSERT INTO "turns" VALUES(18,11,1,'reply',2,1799079659123186,1,0,17);
INSERT INTO "turns" VALUES(19,12,1,'reply',2,1799079659132269,1,0,18);
INSERT INTO "turns" VALUES(20,13,1,'reply',2,1799079659134342,1,0,19);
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
INSERT INTO "versions" VALUES(1,1,5,0,'system_prompt','system',NULL,18,'sha256:259f6dda047391b2a44f0f61fe869e4e8acd201a061901af822e8a6dcaed3eeb',5,1799079658924095,1,1,NULL,NULL,1,6);
INSERT INTO "versions" VALUES(2,2,5,0,'system_prompt','system',NULL,70,'sha256:03a6904e45822cb67e84eee05be92fceea2f6f0ddfc2677b6f190e9eaf2d937f',5,1799079658926079,2,1,NULL,NULL,1,8);
INSERT INTO "versions" VALUES(3,1,6,0,'system_prompt','developer',NULL,9,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e',6,1799079658927553,1,1,NULL,NULL,2,10);
INSERT INTO "versions" VALUES(4,1,6,0,'summarizer','system',NULL,20,'sha256:b8677196017272496e9c4668dca4aad430d0efaaa01573cd5f20e9cce96b1570',6,1799079658927553,1,1,NULL,NULL,3,11);
INSERT INTO "versions" VALUES(5,1,8,0,'system_prompt','system',NULL,14,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17',5,1799079658929184,1,1,NULL,NULL,4,13);
INSERT INTO "versions" VALUES(6,2,8,0,'system_prompt','system',NULL,14,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17',5,1799079658930625,2,0,NULL,NULL,4,13);
INSERT INTO "versions" VALUES(7,1,7,0,'character','system',NULL,42,'sha256:29fd2146ff50a2fec0a2bb57458c4db52c23a315ceedbe6600e931541d242c2b',2,1799079658934386,1,1,NULL,NULL,5,17);
INSERT INTO "versions" VALUES(8,1,2,0,'persona','system',NULL,21,NULL,2,1799079658935561,1,1,NULL,3,6,18);
INSERT INTO "versions" VALUES(9,2,2,0,'persona','system',NULL,36,'sha256:66816ea51bae7084b9ac1e80b90204f6ffcf2b1dc4f37ceb16609583d68c4087',2,1799079658948137,2,1,NULL,NULL,6,23);
INSERT INTO "versions" VALUES(10,1,7,0,'','',NULL,15,'sha256:ddc1aab06d757b564edd8f8b3d2bd83ffaa36c156f2249fc2cf95300f7c4942f',2,1799079658952766,0,1,NULL,NULL,7,24);
INSERT INTO "versions" VALUES(11,2,7,0,'','',NULL,15,'sha256:27474f53868fd03738ea87ebac1bdef54453d95527b0c95b9c7bda025ca3d2bb',2,1799079658954167,0,1,NULL,NULL,7,25);
INSERT INTO "versions" VALUES(12,1,7,1,'','',NULL,11,'sha256:c6a98bbf2161712ca29f35eea21c1fade1c2cbbf0a984f0a57b104a349299bfa',2,1799079658955517,0,1,NULL,NULL,8,26);
INSERT INTO "versions" VALUES(13,1,2,0,'','',NULL,14,'sha256:7e40e2c27026a10867c3ac60e0a53316762173d9e74b82ae645f694f7ef5791e',2,1799079658956648,0,1,NULL,NULL,9,27);
INSERT INTO "versions" VALUES(14,1,7,0,'','',NULL,9,'sha256:10b86beba1437c793a1b3be6d91e6465bbb2abe40946112e0bf4b351d9855692',2,1799079658957659,0,1,1799079658958578,NULL,10,28);
INSERT INTO "versions" VALUES(15,1,5,0,'','','How to release',15,'sha256:ce3477a7f6d60e47d836049f6676d0989e5f330dab58323f52edcceae060c3da',2,1799079658959816,0,1,NULL,NULL,11,29);
INSERT INTO "versions" VALUES(16,2,7,1,'','',NULL,23,'sha256:51afaf47717ad8a7802cc9a9472fccc899ec51446598b059ee76075e4dcd51fc',5,1799079658970341,0,1,NULL,NULL,8,32);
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
CREATE UNIQUE INDEX "format_version_id" ON "formats" ("version_id");
CREATE UNIQUE INDEX "round_execution_id_number" ON "rounds" ("execution_id", "number");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('formats',4);
INSERT INTO "sqlite_sequence" VALUES('epochs',1);
INSERT INTO "sqlite_sequence" VALUES('owners',8);
INSERT INTO "sqlite_sequence" VALUES('tokens',10);
INSERT INTO "sqlite_sequence" VALUES('providers',2);
INSERT INTO "sqlite_sequence" VALUES('executors',4);
INSERT INTO "sqlite_sequence" VALUES('contents',54);
INSERT INTO "sqlite_sequence" VALUES('documents',11);
INSERT INTO "sqlite_sequence" VALUES('revisions',5);
INSERT INTO "sqlite_sequence" VALUES('versions',16);
INSERT INTO "sqlite_sequence" VALUES('changes',9);
INSERT INTO "sqlite_sequence" VALUES('presets',1);
INSERT INTO "sqlite_sequence" VALUES('preset_revisions',2);
INSERT INTO "sqlite_sequence" VALUES('conversations',13);
INSERT INTO "sqlite_sequence" VALUES('seats',27);
INSERT INTO "sqlite_sequence" VALUES('inputs',19);
INSERT INTO "sqlite_sequence" VALUES('turns',20);
INSERT INTO "sqlite_sequence" VALUES('ingredients',34);
INSERT INTO "sqlite_sequence" VALUES('captures',20);
INSERT INTO "sqlite_sequence" VALUES('executions',21);
INSERT INTO "sqlite_sequence" VALUES('steps',23);
INSERT INTO "sqlite_sequence" VALUES('tool_calls',30);
INSERT INTO "sqlite_sequence" VALUES('rounds',6);
COMMIT;
