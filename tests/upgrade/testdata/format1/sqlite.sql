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
INSERT INTO "captures" VALUES(1,4,1,'sha256:a42e89a22d4d8b0dda140c1d77fdf87c3defcc74f13b04983b5fc96ca18507fe',1798896561303098,'standing',3,22,'{"format":1,"configuration":6,"tools":21,"values":{"agent":"wren","user":"ada","workspace":"Studio","date":"2027-01-02","conversation_kind":"conversation"}}',1);
INSERT INTO "captures" VALUES(2,4,2,'sha256:ecc053340c0a45970d9892186b51649eefff77a87e95e73d841a1233fa470831',1798896561427501,'standing',3,26,'{"format":1,"configuration":6,"tools":21,"values":{"agent":"wren","user":"ada","workspace":"Studio","date":"2027-01-02","conversation_kind":"conversation"},"history":{"from":1,"to":1}}',1);
INSERT INTO "captures" VALUES(3,4,1,'sha256:6f6bed1fe81e7936ee9409d12ed95844907dfa6ceb237b69ff16c5c339f95acd',1798896561435812,'inherited',0,27,'{"format":1,"configuration":6,"tools":21,"values":{"agent":"wren","user":"ada","workspace":"Studio","date":"2027-01-02","conversation_kind":"child"}}',2);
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
INSERT INTO "changes" VALUES(1,1,4,NULL,NULL,1798896561213928,1,1,1,'[{"slot":"system_prompt","document":1,"version":1,"sequence":1},{"slot":"summarizer","document":2,"version":1,"sequence":1}]',4);
INSERT INTO "changes" VALUES(2,2,4,NULL,NULL,1798896561222178,1,1,2,'[{"slot":"system_prompt","document":1,"version":2,"sequence":2},{"slot":"summarizer","document":2,"version":1,"deleted":true,"sequence":2}]',4);
INSERT INTO "changes" VALUES(3,3,4,NULL,NULL,1798896561229183,1,1,3,'[{"slot":"system_prompt","document":1,"version":3,"sequence":3},{"slot":"summarizer","document":2,"version":1,"deleted":true,"sequence":2}]',4);
INSERT INTO "changes" VALUES(4,4,2,NULL,NULL,1798896561233968,1,0,3,'[{"slot":"system_prompt","document":1,"version":3,"sequence":3},{"slot":"summarizer","document":2,"version":1,"deleted":true,"sequence":2}]',4);
INSERT INTO "changes" VALUES(5,1,2,NULL,NULL,1798896561248288,1,0,0,'[{"slot":"persona","document":3,"version":1,"sequence":1}]',2);
INSERT INTO "changes" VALUES(6,1,2,NULL,NULL,1798896561258680,1,0,0,'[{"slot":"character","document":4,"version":1,"sequence":1}]',8);
INSERT INTO "changes" VALUES(7,1,2,NULL,NULL,1798896561260511,1,0,0,'[{"slot":"character","document":5,"version":1,"sequence":1}]',9);
INSERT INTO "changes" VALUES(8,1,4,NULL,NULL,1798896561280867,1,1,1,'[{"slot":"system_prompt","document":9,"version":1,"sequence":1}]',10);
INSERT INTO "changes" VALUES(9,1,4,NULL,NULL,1798896561286425,1,1,1,'[{"slot":"system_prompt","document":10,"version":1,"sequence":1}]',11);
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
INSERT INTO "contents" VALUES(1,0,0,'sha256:27f19782b35e49d4c875ba31234a3cace764d91b3a6dba835c0eb4dd797bc0b1',NULL,'{"tool_definitions":[{"type":"function","name":"read"},{"type":"function","name":"write"}],"kernel_tools":["nexus.human.ask","nexus.graph.delegate_task"],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"ask","approval_rules":[{"tool":"read|ask|delegate_task","verdict":"allow"},{"tool":"a","verdict":"deny"}],"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"openrouter/z-ai/glm-5.3","fallback_models":[]}',4);
INSERT INTO "contents" VALUES(2,0,1,NULL,NULL,NULL,4);
INSERT INTO "contents" VALUES(3,0,1,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e','be brief.','Be brief.',4);
INSERT INTO "contents" VALUES(4,0,0,'sha256:f3a6626aa77d443a20a4eb10fe039e8fddec1abdd5848bfa15704f33f2bf9ada',NULL,'{"tool_definitions":[{"type":"function","name":"read"},{"type":"function","name":"write"}],"kernel_tools":["nexus.human.ask","nexus.graph.delegate_task"],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"ask","approval_rules":[{"tool":"read|ask|delegate_task","verdict":"allow"},{"tool":"b","verdict":"deny"}],"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"openrouter/z-ai/glm-5.3","fallback_models":[]}',4);
INSERT INTO "contents" VALUES(5,0,1,'sha256:e3c48f786e62e6bad99d513e19b26e3c19622260f1c6acf249e45746d9a0814c','older needle','older needle',4);
INSERT INTO "contents" VALUES(6,0,0,'sha256:180f05e90684e54181d217e87e88a3f0047dccbac4070ee295df800635854ebe',NULL,'{"tool_definitions":[{"type":"function","name":"read"},{"type":"function","name":"write"}],"kernel_tools":["nexus.human.ask","nexus.graph.delegate_task"],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"ask","approval_rules":[{"tool":"read|ask|delegate_task","verdict":"allow"},{"tool":"c","verdict":"deny"}],"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"openrouter/z-ai/glm-5.3","fallback_models":[]}',4);
INSERT INTO "contents" VALUES(7,0,1,'sha256:804f51f71254c4081e37e7c887073560f4a6fa6cdad202e9ac67e032c43ed1e1','newer','newer',4);
INSERT INTO "contents" VALUES(8,0,1,'sha256:7bb1551a5155b51aeed37c068a9f3d43cc53d94aae17223861925e207c56acb0','i am ada.','I am Ada.',2);
INSERT INTO "contents" VALUES(9,0,1,'sha256:1d571f076a4fefa935b226ad3373213a8bafbb897df8ddfb4e2a38d61eb6e54d','a studio.','A studio.',8);
INSERT INTO "contents" VALUES(10,0,1,'sha256:74b58e407db8f71d283533dfb932be34c95d6e840b3420e7665b194b7cd95758','a square.','A square.',9);
INSERT INTO "contents" VALUES(11,0,1,'sha256:cbe6bd80077cf785a99ec9c9810b4a56d4dc71a820d0622b02e396bcb55dd375','knock.','Knock.',8);
INSERT INTO "contents" VALUES(12,0,1,'sha256:389be6297686686ab318446cb68c4664e282de1e41a62e4e5b3b7c5f8ad9ce23','rain.','Rain.',2);
INSERT INTO "contents" VALUES(13,0,1,'sha256:c6ff725616184643c6330b0964a0f7787b0c0447e39f3db7b97b2a5d76404ade','tea.','Tea.',4);
INSERT INTO "contents" VALUES(14,0,0,'sha256:4bff91b511a3397a518f7ea60f4bb9cefdbc2875eff7cdea78b46fe60f373f5f',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":null,"fallback_models":[]}',4);
INSERT INTO "contents" VALUES(15,0,0,'sha256:4bff91b511a3397a518f7ea60f4bb9cefdbc2875eff7cdea78b46fe60f373f5f',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":null,"fallback_models":[]}',10);
INSERT INTO "contents" VALUES(16,0,1,'sha256:de5176e3d6e25344fb5d17ca4f9a8f08cdafe73796e4c23f4cc047643d1d7ae9','look.','Look.',10);
INSERT INTO "contents" VALUES(17,0,0,'sha256:4bff91b511a3397a518f7ea60f4bb9cefdbc2875eff7cdea78b46fe60f373f5f',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":null,"fallback_models":[]}',11);
INSERT INTO "contents" VALUES(18,0,1,'sha256:b390759b7a5e74cd603e17cf8348aa3010b4420c6f307438cc00c95bc613de14','tell.','Tell.',11);
INSERT INTO "contents" VALUES(19,0,0,'sha256:676bdd1ef6decf02c262bcc1b72d5f1bead9d77569a26c4a881fe543c207a436',NULL,'{"tools":[{"name":"read"},{"name":"write"}]}',4);
INSERT INTO "contents" VALUES(20,1,1,'sha256:54bdb25eabc9a27dc3a7ec9bbed37f891349a5d324b86c7344404d3ddfc473b7','cake.','Cake.',8);
INSERT INTO "contents" VALUES(21,0,0,'sha256:3f50986270de8839d569089258acd652b3dd9656a1ea7bfbf7114b8cbaecb001',NULL,'[{"type":"function","function":{"name":"ask","description":"Put a question to the people in this conversation, and wait for the answer.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The question."},"options":{"type":"array","description":"Answers to choose from.","items":{"type":"string"}},"multi":{"type":"boolean","description":"Whether several options may be chosen."}},"required":["prompt"]}}},{"type":"function","function":{"name":"delegate_task","description":"Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The copy sees nothing of this conversation."},"model":{"type":"string","description":"The model to use, as provider/model. Leave it out to use yours."},"wait":{"type":"boolean","description":"If true, the answer is this call''s result. Otherwise it arrives later, as a message."},"tools":{"type":"array","description":"The names of those of your tools that the copy may use. Leave it out to allow all.","items":{"type":"string"}}},"required":["prompt"]}}},{"type":"function","name":"read"},{"type":"function","name":"write"}]',4);
INSERT INTO "contents" VALUES(22,0,0,'sha256:1121691678a011260c16e6136587bf333adc0f7c095645bd8a226a9ad8e5e1fe',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":3},"slot":"system_prompt"},{"content":9,"role":"system","version":{"of":4,"number":1},"slot":"character"},{"content":8,"role":"system","version":{"of":3,"number":1},"slot":"persona"},{"content":20,"version":{"of":11,"number":1},"scope":"conversation","path":"agenda.md"},{"content":13,"version":{"of":8,"number":1},"scope":"agent","path":"notes.md"},{"content":12,"version":{"of":7,"number":1},"scope":"speaker","path":"diary.md"},{"content":11,"version":{"of":6,"number":1},"scope":"workspace","path":"rules.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',4);
INSERT INTO "contents" VALUES(23,0,0,'sha256:ed62c60016819b19192f36f6e9554b83adf3ca7d9442d03655e222036df39347',NULL,'{"selection":{"source":"default","model":"openrouter/z-ai/glm-5.3","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"openrouter/z-ai/glm-5.3","credential":"OPENROUTER_API_KEY"},"progress":{"identity":"openrouter/z-ai/glm-5.3"}}',4);
INSERT INTO "contents" VALUES(24,0,0,'sha256:b337968402bf22133fe55d98d4cd21a4ad50a847503570eee1b994b150485b48',NULL,'{"selection":{"source":"default","model":"openrouter/z-ai/glm-5.3","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"openrouter/z-ai/glm-5.3","credential":"OPENROUTER_API_KEY"},"attempts":[{"model":"openrouter/z-ai/glm-5.3","outcome":"transient","at":"2027-01-02T13:29:21.41924Z"}],"progress":{"identity":"openrouter/z-ai/glm-5.3","streak":1,"reports":[{"kind":"transient","recovery":{"action":"retry","retry_after_ms":500}}]}}',4);
INSERT INTO "contents" VALUES(25,0,1,'sha256:f221b0e5c82b4530cd6dc76d69c227718521dba065b785d475cd4c405e77c299','coffee.','Coffee.',4);
INSERT INTO "contents" VALUES(26,0,0,'sha256:64384b6ea7eec188ddac038a59adc0968add2ea3ca037ac3b037d68cd1a3be04',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":3},"slot":"system_prompt"},{"content":9,"role":"system","version":{"of":4,"number":1},"slot":"character"},{"content":8,"role":"system","version":{"of":3,"number":1},"slot":"persona"},{"content":25,"version":{"of":8,"number":2},"scope":"agent","path":"notes.md"},{"content":20,"version":{"of":11,"number":1},"scope":"conversation","path":"agenda.md"},{"content":12,"version":{"of":7,"number":1},"scope":"speaker","path":"diary.md"},{"content":11,"version":{"of":6,"number":1},"scope":"workspace","path":"rules.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',4);
INSERT INTO "contents" VALUES(27,0,0,'sha256:ce05f221caa7eca5f6f00da5b5862f118ee0f0b7606398665b800b1d9e413dc5',NULL,'{"entries":[{"content":7,"role":"system","version":{"of":1,"number":3},"slot":"system_prompt"},{"content":9,"role":"system","version":{"of":4,"number":1},"slot":"character"},{"content":8,"role":"system","version":{"of":3,"number":1},"slot":"persona"},{"content":25,"version":{"of":8,"number":2},"scope":"agent","path":"notes.md"},{"content":12,"version":{"of":7,"number":1},"scope":"speaker","path":"diary.md"},{"content":11,"version":{"of":6,"number":1},"scope":"workspace","path":"rules.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',4);
INSERT INTO "contents" VALUES(28,0,0,'sha256:6367368158e5569d0c9fe309860054ac030705ac86c70b79e317d3afc71d2cb9',NULL,'{"selection":{"source":"inherited","model":"openrouter/z-ai/glm-5.3","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"openrouter/z-ai/glm-5.3","credential":"OPENROUTER_API_KEY"},"progress":{"identity":"openrouter/z-ai/glm-5.3"}}',4);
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
INSERT INTO "conversations" VALUES(1,'01a2d697-2c8d-7b53-86a8-cec9d1279174',2,4,0,0,0,NULL,1798896561293742,8);
INSERT INTO "conversations" VALUES(2,'01a2d697-2d1c-7ae6-82a3-046e7ab06e9c',2,4,1,1,1,NULL,1798896561436715,8);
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
INSERT INTO "documents" VALUES(1,0,'system_prompt','',0,0,4);
INSERT INTO "documents" VALUES(2,0,'summarizer','',0,0,4);
INSERT INTO "documents" VALUES(3,0,'persona','',0,0,2);
INSERT INTO "documents" VALUES(4,0,'character','',0,0,8);
INSERT INTO "documents" VALUES(5,0,'character','',0,0,9);
INSERT INTO "documents" VALUES(6,0,'','rules.md',1,1,8);
INSERT INTO "documents" VALUES(7,0,'','diary.md',1,1,2);
INSERT INTO "documents" VALUES(8,0,'','notes.md',2,1,4);
INSERT INTO "documents" VALUES(9,0,'system_prompt','',0,0,10);
INSERT INTO "documents" VALUES(10,0,'system_prompt','',0,0,11);
INSERT INTO "documents" VALUES(11,1,'','agenda.md',1,1,8);
CREATE TABLE "epochs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL
);
INSERT INTO "epochs" VALUES(1,3);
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
INSERT INTO "executions" VALUES(1,1,1,4,0,23,'completed',0,0,1,1798896561303098,1798896561411685,NULL,NULL,'',NULL,NULL,NULL,'Un',1);
INSERT INTO "executions" VALUES(2,1,1,4,1,24,'completed',0,0,2,1798896561415513,1798896561421576,NULL,NULL,'',NULL,NULL,NULL,'Eins',1);
INSERT INTO "executions" VALUES(3,1,2,4,0,23,'waiting',1,4,3,1798896561427501,NULL,NULL,NULL,'',NULL,NULL,NULL,NULL,2);
INSERT INTO "executions" VALUES(4,2,1,4,0,28,'running',0,0,0,1798896561435812,NULL,1798900161435812,NULL,'',NULL,NULL,NULL,NULL,3);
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
INSERT INTO "executors" VALUES(1,'01a2d697-2c2a-7a24-b663-39c78bf8ff00','application','private','application',2,19,NULL,4);
INSERT INTO "executors" VALUES(2,'01a2d697-2c2e-73c2-9496-b85720ce1a0e','runner','private','runner',3,0,NULL,3);
CREATE TABLE formats (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "formats" VALUES(1,0,1,'2027-01-02 13:29:21');
INSERT INTO "formats" VALUES(2,1,1,'2027-01-02 13:29:21');
CREATE TABLE "ingredients" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "content_id" integer NOT NULL,
  "document_id" integer NOT NULL,
  "number" integer NOT NULL,
  "manifest_id" integer NOT NULL,
  CONSTRAINT "ingredients_contents_manifest" FOREIGN KEY ("manifest_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "ingredients" VALUES(1,7,1,3,22);
INSERT INTO "ingredients" VALUES(2,9,4,1,22);
INSERT INTO "ingredients" VALUES(3,8,3,1,22);
INSERT INTO "ingredients" VALUES(4,20,11,1,22);
INSERT INTO "ingredients" VALUES(5,13,8,1,22);
INSERT INTO "ingredients" VALUES(6,12,7,1,22);
INSERT INTO "ingredients" VALUES(7,11,6,1,22);
INSERT INTO "ingredients" VALUES(8,7,1,3,26);
INSERT INTO "ingredients" VALUES(9,9,4,1,26);
INSERT INTO "ingredients" VALUES(10,8,3,1,26);
INSERT INTO "ingredients" VALUES(11,25,8,2,26);
INSERT INTO "ingredients" VALUES(12,20,11,1,26);
INSERT INTO "ingredients" VALUES(13,12,7,1,26);
INSERT INTO "ingredients" VALUES(14,11,6,1,26);
INSERT INTO "ingredients" VALUES(15,7,1,3,27);
INSERT INTO "ingredients" VALUES(16,9,4,1,27);
INSERT INTO "ingredients" VALUES(17,8,3,1,27);
INSERT INTO "ingredients" VALUES(18,25,8,2,27);
INSERT INTO "ingredients" VALUES(19,12,7,1,27);
INSERT INTO "ingredients" VALUES(20,11,6,1,27);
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
INSERT INTO "inputs" VALUES(1,2,'materialized',1,NULL,NULL,1798896561303098,NULL,NULL,'',0,'{}','One',1);
INSERT INTO "inputs" VALUES(2,2,'materialized',2,NULL,NULL,1798896561427501,NULL,NULL,'',1,'{}','Two',1);
INSERT INTO "inputs" VALUES(3,2,'materialized',1,NULL,NULL,1798896561435812,NULL,NULL,'',0,'{"approval_mode":"ask","choice":{"model":"openrouter/z-ai/glm-5.3","model_selection":{"source":"inherited","model":"openrouter/z-ai/glm-5.3","constraint":"any","alternatives":[]},"fallback_models":[]},"snapshot":{"configuration":6,"texts":{"system_prompt":{"content":7,"role":"system","version":{"of":1,"number":3}}}},"source":"inherited","lineage":{"ancestor":2,"call":4,"memory_cap":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}}','Help.',2);
INSERT INTO "inputs" VALUES(4,2,'queued',NULL,NULL,NULL,1798896561456794,NULL,NULL,'',0,'{}','Three',1);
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
INSERT INTO "owners" VALUES(1,'01a2d697-2bfb-737e-9ac5-e6d87f51222f','human','owner','private','owner','Owner','owner
owner',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(2,'01a2d697-2c14-798e-87db-08b4b5b25176','human','member','private','ada','ada','ada
ada',0,0,'','',0,NULL,1);
INSERT INTO "owners" VALUES(3,'01a2d697-2c18-7c5c-ac7a-b443daf31c1b','human','member','private','stranger','stranger','stranger
stranger',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(4,'01a2d697-2c1e-7ab5-8d43-00047df55994','agent','member','account_wide','wren','wren','wren
wren',2,0,'','',0,NULL,4);
INSERT INTO "owners" VALUES(5,'01a2d697-2c20-7e63-9a44-89deea2ca76c','agent','member','private','finch','finch','finch
finch',2,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(6,'01a2d697-2c24-7aa3-a778-76791ccd3253','human','admin','private','admin','admin','admin
admin',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(7,'01a2d697-2c28-77aa-a17d-c41b87e4d556','human','member','private','guest','guest','guest
guest',0,0,'','',0,NULL,0);
INSERT INTO "owners" VALUES(8,'01a2d697-2c31-73ab-bb6d-b20df5fd0aaf','workspace','','private',NULL,'Studio','
studio',2,2,'','',0,NULL,1);
INSERT INTO "owners" VALUES(9,'01a2d697-2c33-7772-9302-c3cf3ebe5160','workspace','','account_wide',NULL,'Studio','
studio',2,2,'','',0,NULL,1);
INSERT INTO "owners" VALUES(10,'01a2d697-2c80-7c0d-925f-03660b4cf4e4','agent','member','private','scout','scout','scout
scout',2,4,'scout','Looks.',0,NULL,1);
INSERT INTO "owners" VALUES(11,'01a2d697-2c86-754e-958c-6ac3059d2122','agent','member','private','crier','crier','crier
crier',2,4,'crier','Tells.',1,NULL,1);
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
INSERT INTO "preset_revisions" VALUES(1,1,'{"configuration":14}',4,NULL,1798896561276630,1);
CREATE TABLE "presets" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "author_id" integer NOT NULL,
  "revision" integer NOT NULL,
  "live" bool NOT NULL,
  "circle_id" integer NOT NULL,
  CONSTRAINT "presets_owners_circle" FOREIGN KEY ("circle_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "presets" VALUES(1,'plain',4,1,1,2);
CREATE TABLE "providers" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "spec" text NOT NULL
);
INSERT INTO "providers" VALUES(1,'openrouter','{"name":"openrouter","enabled":true,"credential":"OPENROUTER_API_KEY","models":[{"name":"z-ai/glm-5.3"},{"name":"moonshotai/kimi-k3"}]}');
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
INSERT INTO "revisions" VALUES(1,4,1,1,4,1798896561213928,1,'
"tool_definitions"

"toolDefinitions"

"read"

"write"

"kernel_tools"

"kernelTools"

"approval_mode"

"approvalMode"

"approval_rules"

"approvalRules"

"default_model"

"defaultModel"
',1);
INSERT INTO "revisions" VALUES(2,4,2,2,4,1798896561222178,1,'
"approval_rules"

"approvalRules"
',4);
INSERT INTO "revisions" VALUES(3,4,3,3,4,1798896561229183,1,'
"approval_rules"

"approvalRules"
',6);
INSERT INTO "revisions" VALUES(4,10,1,1,4,1798896561280867,1,'',15);
INSERT INTO "revisions" VALUES(5,11,1,1,4,1798896561286425,1,'',17);
CREATE TABLE "seats" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "profile_id" integer NOT NULL,
  "participant" bool NOT NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "seats_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "seats" VALUES(1,2,1,1);
INSERT INTO "seats" VALUES(2,7,1,1);
INSERT INTO "seats" VALUES(3,4,0,1);
INSERT INTO "seats" VALUES(4,2,1,2);
INSERT INTO "seats" VALUES(5,7,1,2);
INSERT INTO "seats" VALUES(6,4,0,2);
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
INSERT INTO "steps" VALUES(1,1,23,'openrouter/z-ai/glm-5.3','sha256:6c04e2c1f8cae013431a27e3d67c62b38fd896bb8061caefe5543825bb609a0b',1798896561435812,NULL,'',3);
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
INSERT INTO "tokens" VALUES(1,'8b3c3414698114f985933c9de103ee1f4ac5d54064ebf49d3da159584f64d54f',0,NULL,1798896561147450,NULL,NULL,1);
INSERT INTO "tokens" VALUES(2,'62f32b346dd9fcaa3b1005c20837bf439804281bec5b6d630074f07b37b0c2b4',0,NULL,1798896561172729,NULL,NULL,2);
INSERT INTO "tokens" VALUES(3,'f9e7c43a725f2fb4862d19bb6925eef925a1760bb49de5fa03af85132497dfdc',0,NULL,1798896561176903,NULL,NULL,3);
INSERT INTO "tokens" VALUES(4,'36891ccd386b635c134b995af19dcf7b53074df2497183a99d3f3588933a192d',0,NULL,1798896561182770,NULL,NULL,4);
INSERT INTO "tokens" VALUES(5,'b4a073784840af93fd894982c939795c7bbe330e3c1f4e1e570b79002be328fd',0,NULL,1798896561184999,NULL,NULL,5);
INSERT INTO "tokens" VALUES(6,'1f76c9d11c8001a8c92dac3e50c13c17d12a7edc6d08cb2b0db65d759e00a69a',0,NULL,1798896561188751,NULL,NULL,6);
INSERT INTO "tokens" VALUES(7,'764f6d9d91fec0ba60a3d827c2580d53f711acd575e718fefb8f27a9ab43861b',0,NULL,1798896561192562,NULL,NULL,7);
INSERT INTO "tokens" VALUES(8,'fc815069f7da213213efe4aa969435330e0d66449cb0e0c7299a0312966d2ae5',1,NULL,1798896561194881,NULL,NULL,4);
INSERT INTO "tokens" VALUES(9,'45d0aab7d968febf129a26a191a5325c3144ff1206f0fb090a0218b9f05396fd',2,NULL,1798896561198384,NULL,NULL,3);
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
INSERT INTO "tool_calls" VALUES(1,1,4,1,'','1','write','write','claimed','ask',NULL,NULL,2,'application',1,1,0,0,1798896561435812,1798896861450173,NULL,'{}','','',NULL,NULL,3);
INSERT INTO "tool_calls" VALUES(2,1,4,1,'','2','write','write','needs_approval','ask',NULL,NULL,0,'application',1,0,0,0,1798896561435812,1798982961435812,NULL,'{}','','',NULL,NULL,3);
INSERT INTO "tool_calls" VALUES(3,1,4,1,'','3','ask','nexus.human.ask','queued','allow',0,NULL,0,'kernel',0,0,0,0,1798896561435812,1798982961435812,NULL,'{"prompt":"Which?"}','','',NULL,NULL,3);
INSERT INTO "tool_calls" VALUES(4,1,4,1,'','4','delegate_task','nexus.graph.delegate_task','claimed','allow',0,NULL,0,'kernel',0,0,0,2,1798896561435812,1798982961435812,NULL,'{"prompt":"Help.","wait":true}','','',NULL,NULL,3);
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
INSERT INTO "turns" VALUES(1,1,1,'reply',2,1798896561303098,1,0,1);
INSERT INTO "turns" VALUES(2,1,2,'reply',2,1798896561427501,2,0,2);
INSERT INTO "turns" VALUES(3,2,1,'reply',2,1798896561435812,1,0,3);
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
INSERT INTO "versions" VALUES(1,1,4,0,'system_prompt','system',NULL,6,NULL,4,1798896561213928,1,1,NULL,4,1,2);
INSERT INTO "versions" VALUES(2,1,4,0,'summarizer','system',NULL,9,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e',4,1798896561213928,1,1,1798896561222178,NULL,2,3);
INSERT INTO "versions" VALUES(3,2,4,0,'system_prompt','system',NULL,12,'sha256:e3c48f786e62e6bad99d513e19b26e3c19622260f1c6acf249e45746d9a0814c',4,1798896561222178,2,1,NULL,NULL,1,5);
INSERT INTO "versions" VALUES(4,3,4,0,'system_prompt','system',NULL,5,'sha256:804f51f71254c4081e37e7c887073560f4a6fa6cdad202e9ac67e032c43ed1e1',4,1798896561229183,3,1,NULL,NULL,1,7);
INSERT INTO "versions" VALUES(5,1,2,0,'persona','system',NULL,9,'sha256:7bb1551a5155b51aeed37c068a9f3d43cc53d94aae17223861925e207c56acb0',2,1798896561248288,1,1,NULL,NULL,3,8);
INSERT INTO "versions" VALUES(6,1,8,0,'character','system',NULL,9,'sha256:1d571f076a4fefa935b226ad3373213a8bafbb897df8ddfb4e2a38d61eb6e54d',2,1798896561258680,1,1,NULL,NULL,4,9);
INSERT INTO "versions" VALUES(7,1,9,0,'character','system',NULL,9,'sha256:74b58e407db8f71d283533dfb932be34c95d6e840b3420e7665b194b7cd95758',2,1798896561260511,1,1,NULL,NULL,5,10);
INSERT INTO "versions" VALUES(8,1,8,0,'','',NULL,6,'sha256:cbe6bd80077cf785a99ec9c9810b4a56d4dc71a820d0622b02e396bcb55dd375',2,1798896561265820,0,1,NULL,NULL,6,11);
INSERT INTO "versions" VALUES(9,1,2,0,'','',NULL,5,'sha256:389be6297686686ab318446cb68c4664e282de1e41a62e4e5b3b7c5f8ad9ce23',2,1798896561267265,0,1,NULL,NULL,7,12);
INSERT INTO "versions" VALUES(10,1,4,0,'','',NULL,4,'sha256:c6ff725616184643c6330b0964a0f7787b0c0447e39f3db7b97b2a5d76404ade',4,1798896561270047,0,1,NULL,NULL,8,13);
INSERT INTO "versions" VALUES(11,1,10,0,'system_prompt','system',NULL,5,'sha256:de5176e3d6e25344fb5d17ca4f9a8f08cdafe73796e4c23f4cc047643d1d7ae9',4,1798896561280867,1,1,NULL,NULL,9,16);
INSERT INTO "versions" VALUES(12,1,11,0,'system_prompt','system',NULL,5,'sha256:b390759b7a5e74cd603e17cf8348aa3010b4420c6f307438cc00c95bc613de14',4,1798896561286425,1,1,NULL,NULL,10,18);
INSERT INTO "versions" VALUES(13,1,8,1,'','',NULL,5,'sha256:54bdb25eabc9a27dc3a7ec9bbed37f891349a5d324b86c7344404d3ddfc473b7',7,1798896561299253,0,1,NULL,NULL,11,20);
INSERT INTO "versions" VALUES(14,2,4,0,'','',NULL,7,'sha256:f221b0e5c82b4530cd6dc76d69c227718521dba065b785d475cd4c405e77c299',4,1798896561425669,0,1,NULL,NULL,8,25);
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
INSERT INTO "sqlite_sequence" VALUES('formats',2);
INSERT INTO "sqlite_sequence" VALUES('epochs',1);
INSERT INTO "sqlite_sequence" VALUES('owners',11);
INSERT INTO "sqlite_sequence" VALUES('tokens',9);
INSERT INTO "sqlite_sequence" VALUES('providers',1);
INSERT INTO "sqlite_sequence" VALUES('executors',2);
INSERT INTO "sqlite_sequence" VALUES('contents',28);
INSERT INTO "sqlite_sequence" VALUES('revisions',5);
INSERT INTO "sqlite_sequence" VALUES('documents',11);
INSERT INTO "sqlite_sequence" VALUES('versions',14);
INSERT INTO "sqlite_sequence" VALUES('changes',9);
INSERT INTO "sqlite_sequence" VALUES('presets',1);
INSERT INTO "sqlite_sequence" VALUES('preset_revisions',1);
INSERT INTO "sqlite_sequence" VALUES('conversations',2);
INSERT INTO "sqlite_sequence" VALUES('seats',6);
INSERT INTO "sqlite_sequence" VALUES('inputs',4);
INSERT INTO "sqlite_sequence" VALUES('turns',3);
INSERT INTO "sqlite_sequence" VALUES('ingredients',20);
INSERT INTO "sqlite_sequence" VALUES('captures',3);
INSERT INTO "sqlite_sequence" VALUES('executions',4);
INSERT INTO "sqlite_sequence" VALUES('steps',1);
INSERT INTO "sqlite_sequence" VALUES('tool_calls',4);
COMMIT;
