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
  "conversation_id" integer NOT NULL, "sequence" integer NOT NULL DEFAULT (0), "label" text NOT NULL DEFAULT (''),
  CONSTRAINT "captures_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "captures" VALUES(1,3,1,'sha256:deaf33ad7eb1203ee35ba237e618fc61356beb2b48f2d51e351f877a8aa804b8',1799125229333659,'standing',1,35,'{"format":2,"configuration":1,"values":{"agent":"wren","user":"ada","workspace":"Studio","date":"2027-01-05","conversation_kind":"conversation"},"tokens":356}',1,4,'');
INSERT INTO "captures" VALUES(2,3,2,'sha256:f5f391a9f3e38a00d782ecdbf1ccfc5e2d0ac28d4e3a41d3d7a282e9201e41de',1799125229338550,'standing',1,39,'{"format":2,"configuration":1,"values":{"agent":"wren","user":"ada","workspace":"Studio","date":"2027-01-05","conversation_kind":"conversation"},"history":{"from":1,"to":1},"tokens":374}',1,4,'');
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
  "owner_id" integer NOT NULL, "settings" text NOT NULL DEFAULT (''), "labels" text NOT NULL DEFAULT (''),
  CONSTRAINT "changes_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "changes" VALUES(1,1,3,NULL,NULL,1799125229300083,1,1,1,'[{"slot":"system_prompt","document":1,"version":1,"sequence":1}]',3,'','');
INSERT INTO "changes" VALUES(2,2,3,NULL,NULL,1799125229301302,1,0,1,'[{"slot":"system_prompt","document":1,"version":2,"sequence":2}]',3,'','');
INSERT INTO "changes" VALUES(3,3,3,NULL,NULL,1799125229302433,1,0,1,'[{"slot":"system_prompt","document":1,"version":3,"sequence":3}]',3,'','');
INSERT INTO "changes" VALUES(4,4,3,NULL,NULL,1799125229303367,1,0,1,'[{"slot":"system_prompt","document":1,"version":4,"sequence":4}]',3,'','');
CREATE TABLE "content_uses" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "content_id" integer NOT NULL,
  "live" bool NOT NULL,
  CONSTRAINT "content_uses_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
CREATE TABLE "contents" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL DEFAULT (0),
  "prose" bool NOT NULL,
  "digest" text NULL,
  "folded" text NULL,
  "body" text NULL,
  "owner_id" integer NOT NULL, "brought" bool NOT NULL DEFAULT (false), "redacted_epoch" integer NOT NULL DEFAULT (0),
  CONSTRAINT "contents_owners_owner" FOREIGN KEY ("owner_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "contents" VALUES(1,0,0,'sha256:c08101f98bee32521680f9fddc2169348860011860c3d7862cdfc4f6e08cf3ff',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"acme/small","fallback_models":[]}',3,0,0);
INSERT INTO "contents" VALUES(2,0,1,'sha256:f6aaae48e3e4748ef216ac72007655bf4f3893484ec6e737a6cec0e55a99ec9b','one.
two.
three.
','One.
Two.
Three.
',3,0,0);
INSERT INTO "contents" VALUES(3,0,1,'sha256:c4d4607165064ca4037c69b9bd7d143cf1b594660336663f80b349a863a82120','one.
two, again.
three.
','One.
Two, again.
Three.
',3,0,0);
INSERT INTO "contents" VALUES(4,0,1,'sha256:ba8f4abe4efaae8d570e31cab58e5f5bb0622b4cf30d662ba189b7909c71a1db','zero.
one.
two, again.
','Zero.
One.
Two, again.
',3,0,0);
INSERT INTO "contents" VALUES(5,0,1,'sha256:6fb7b0dd7414c2c06ce922380dc9eae21392b448258186ad57e7900c4a8e75ca','zero.
one.
two, again.
four.','Zero.
One.
Two, again.
Four.',3,0,0);
INSERT INTO "contents" VALUES(6,0,1,'sha256:7bc40451291a64ad0bf53941a867f374a218cb90b38eb0850092c0d640100048','note 0.','Note 0.',3,0,0);
INSERT INTO "contents" VALUES(7,0,1,'sha256:7f8866a790925d8a52c1306ea716785772dc89c1e492a30bfe5aa571ace7cee9','note 1.','Note 1.',3,0,0);
INSERT INTO "contents" VALUES(8,0,1,'sha256:840e1f8dadc627c34f08b2afa56708093aa47ab272d299f96da52348d9ef5075','note 2.','Note 2.',3,0,0);
INSERT INTO "contents" VALUES(9,0,1,'sha256:b170bf3b400809f67a9c0e04d61b333e0a84eb3f78c5c5efad640a56f6b50050','note 3.','Note 3.',3,0,0);
INSERT INTO "contents" VALUES(10,0,1,'sha256:9cb9558c9c6951c0d5b3d619a816c15240407dd942121e397352ff231309352f','note 4.','Note 4.',3,0,0);
INSERT INTO "contents" VALUES(11,0,1,'sha256:19ca4710a32e0f4523518159fa25965af9d29bdde2b41ddf41bc538bf100c0b4','note 5.','Note 5.',3,0,0);
INSERT INTO "contents" VALUES(12,0,1,'sha256:fbeba5704b7805b1255ab7fe37f61b61c53f401ff0d00d60c07e13ac539e3445','note 6.','Note 6.',3,0,0);
INSERT INTO "contents" VALUES(13,0,1,'sha256:bf607e0ea73c55d412986c85fb2c94804ed11a02f08f8a7e3f86e57bad8fae37','note 7.','Note 7.',3,0,0);
INSERT INTO "contents" VALUES(14,0,1,'sha256:786e867c868c4eed67452d756ce60ee3409cd7ad3a0b3015ce4399c7b5527367','note 8.','Note 8.',3,0,0);
INSERT INTO "contents" VALUES(15,0,1,'sha256:7ca4e09b21d9ca9b0015bfa36d6117b5af72626f339db72b7493bdbec863d749','note 9.','Note 9.',3,0,0);
INSERT INTO "contents" VALUES(16,0,1,'sha256:aab20441edbcfc0a928c56984148bcbba62798d31bcbcbfcc83e6883dbb0ed53','note 10.','Note 10.',3,0,0);
INSERT INTO "contents" VALUES(17,0,1,'sha256:4bbd0e9a25c77025d4ae4bd03267a67c199ae438b0a6ded5b196211b0f8e4ad2','note 11.','Note 11.',3,0,0);
INSERT INTO "contents" VALUES(18,0,1,'sha256:9e2e16ae80e0170df9684e4e62190fd356aca20a7e40abb03bca5928bba22513','note 12.','Note 12.',3,0,0);
INSERT INTO "contents" VALUES(19,0,1,'sha256:cc5d9d9f81cefe0060f10b3e804251570ab712faf86a8fa5bd4ec439095d8391','note 13.','Note 13.',3,0,0);
INSERT INTO "contents" VALUES(20,0,1,'sha256:32987650f870903f78ba13c8b537c3a97ab7c313b0f7437eadd3e5fcd0efea94','note 14.','Note 14.',3,0,0);
INSERT INTO "contents" VALUES(21,0,1,'sha256:4e484a4c583c433400d10edaba2e558525658c58d338b552cfc4d2736f4e9dc3','note 15.','Note 15.',3,0,0);
INSERT INTO "contents" VALUES(22,0,1,'sha256:cdb7f8ab7c3ccdb4fe2306400a036ef7c5886a132ee63eb1e3b784b6b8016063','note 16.','Note 16.',3,0,0);
INSERT INTO "contents" VALUES(23,0,1,'sha256:2e980793a6c16f1b2dfb5046c0577f9df193479065aed1126dc9436cdfa2604d','note 17.','Note 17.',3,0,0);
INSERT INTO "contents" VALUES(24,0,1,'sha256:39e78304fc3c08b7734fa0cad03ca785c2247baa5d0f567d9aee5e04c0b946bc','note 18.','Note 18.',3,0,0);
INSERT INTO "contents" VALUES(25,0,1,'sha256:22238eb7b639baf4df406037910ade924b6e0b563875e37c2e9481b3d045c474','note 19.','Note 19.',3,0,0);
INSERT INTO "contents" VALUES(26,0,0,'sha256:8fd210f5ce2f071c09b70d9823f91965ce9a0fe5ad9ab5c7e125ce6a7b726cd3',NULL,'{"entries":[{"content":5,"role":"system","version":{"of":1,"number":4},"slot":"system_prompt"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(27,0,0,'sha256:f3420eee38bd7372f83fd10dee22145aadd11800f675b7d57e54584acdaa3d12',NULL,'{"entries":[{"content":25,"version":{"of":21,"number":1},"scope":"agent","path":"notes/19.md"},{"content":21,"version":{"of":17,"number":1},"scope":"agent","path":"notes/15.md"},{"content":15,"version":{"of":11,"number":1},"scope":"agent","path":"notes/9.md"},{"content":11,"version":{"of":7,"number":1},"scope":"agent","path":"notes/5.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(28,0,0,'sha256:638c9b45babc8c0d28c8fb6e592d4b6fbeeaa0a9eeefcd95a1e09af37ac63986',NULL,'{"entries":[{"content":18,"version":{"of":14,"number":1},"scope":"agent","path":"notes/12.md"},{"content":8,"version":{"of":4,"number":1},"scope":"agent","path":"notes/2.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(29,0,0,'sha256:6428c1420eed1fd454d9e405f64de94a3cc9ef53f753e92e132e9781abaf257d',NULL,'{"entries":[{"content":16,"version":{"of":12,"number":1},"scope":"agent","path":"notes/10.md"},{"content":6,"version":{"of":2,"number":1},"scope":"agent","path":"notes/0.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(30,0,0,'sha256:62cdc9753cacdf0be6c90e211b0fa66249f60f1a5b317fdd84f6a48f31c90c99',NULL,'{"entries":[{"content":23,"version":{"of":19,"number":1},"scope":"agent","path":"notes/17.md"},{"content":13,"version":{"of":9,"number":1},"scope":"agent","path":"notes/7.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(31,0,0,'sha256:a40481c210bfd53f40edd3537608e6904d75157c0a465af4648b04492b24bd20',NULL,'{"entries":[{"content":19,"version":{"of":15,"number":1},"scope":"agent","path":"notes/13.md"},{"content":9,"version":{"of":5,"number":1},"scope":"agent","path":"notes/3.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(32,0,0,'sha256:5a1bfeaa07d66ae879e0a79aa9d0981c554d79bc62e361fa313db7abd06fbe9d',NULL,'{"entries":[{"content":24,"version":{"of":20,"number":1},"scope":"agent","path":"notes/18.md"},{"content":20,"version":{"of":16,"number":1},"scope":"agent","path":"notes/14.md"},{"content":14,"version":{"of":10,"number":1},"scope":"agent","path":"notes/8.md"},{"content":10,"version":{"of":6,"number":1},"scope":"agent","path":"notes/4.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(33,0,0,'sha256:0ecfd5a57c9acfcde0eceab1672ccfe821d0bb94e44ece41f5fb48ed43436a3a',NULL,'{"entries":[{"content":22,"version":{"of":18,"number":1},"scope":"agent","path":"notes/16.md"},{"content":12,"version":{"of":8,"number":1},"scope":"agent","path":"notes/6.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(34,0,0,'sha256:3641b996f1f8e5a78c501cd94e1cce83b9ae8ea44c33fc4b2cecbe699a8be101',NULL,'{"entries":[{"content":17,"version":{"of":13,"number":1},"scope":"agent","path":"notes/11.md"},{"content":7,"version":{"of":3,"number":1},"scope":"agent","path":"notes/1.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(35,0,0,'sha256:ff31a66aba653fd4c45f77e3d3bcac9fba6cc4b85236fdc2b81743e476462fd2',NULL,'{"entries":[],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}],"parts":[26,27,28,29,30,31,32,33,34],"order":[0,1,6,4,7,1,6,5,2,8,3,1,6,4,7,1,6,5,2,8,3]}',3,0,0);
INSERT INTO "contents" VALUES(36,0,0,'sha256:dc9a41318f2adf8ddd973a408c085ea1dadb2b0c29925f755b9464a21cc5e10c',NULL,'{"selection":{"source":"default","model":"acme/small","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"acme/small","credential":"ACME_API_KEY"},"progress":{"identity":"acme/small"}}',3,0,0);
INSERT INTO "contents" VALUES(37,0,1,'sha256:4cf47ed6bc86b3569de309a7788e64bef5c9c87dcbbda6dcbb963ac1b4201f72','note 0, corrected.','Note 0, corrected.',3,0,0);
INSERT INTO "contents" VALUES(38,0,0,'sha256:824c9b008d96e484d11769012169682e34b6b85b2986cab712e5c3c8b0178f82',NULL,'{"entries":[{"content":37,"version":{"of":2,"number":2},"scope":"agent","path":"notes/0.md"},{"content":16,"version":{"of":12,"number":1},"scope":"agent","path":"notes/10.md"}],"bindings":[]}',3,0,0);
INSERT INTO "contents" VALUES(39,0,0,'sha256:24e4f2d67a908b9172a46e13af9b678cc80fbe9911d53668cd0edd674051d3c8',NULL,'{"entries":[],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}],"parts":[26,27,28,38,30,31,32,33,34],"order":[0,3,1,6,4,7,1,6,5,2,8,3,1,6,4,7,1,6,5,2,8]}',3,0,0);
INSERT INTO "contents" VALUES(40,0,1,'sha256:bdf2835c5cc01e6aeac40b602ba34877fa8cd068634cec7b23efc02e68120689','note 1, corrected.','Note 1, corrected.',3,0,0);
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
  "workspace_id" integer NOT NULL, "end_user" text NOT NULL DEFAULT (''), "end_user_id" integer NOT NULL DEFAULT (0), "erased_at" datetime NULL, "active_at" datetime NULL, "epoch" integer NOT NULL DEFAULT (0), "label" text NOT NULL DEFAULT (''), "reported" bool NOT NULL DEFAULT (false), "thread" text NOT NULL DEFAULT (''), "schedule_id" integer NOT NULL DEFAULT (0),
  CONSTRAINT "conversations_owners_workspace" FOREIGN KEY ("workspace_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "conversations" VALUES(1,'01a2e438-5f0a-7407-86a3-9d9ab134a09d',2,3,0,0,0,NULL,1799125229322264,4,'',0,NULL,1799125229322264,0,'',0,'',0);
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
INSERT INTO "documents" VALUES(1,0,'system_prompt','',0,0,3);
INSERT INTO "documents" VALUES(2,0,'','notes/0.md',2,1,3);
INSERT INTO "documents" VALUES(3,0,'','notes/1.md',2,1,3);
INSERT INTO "documents" VALUES(4,0,'','notes/2.md',1,1,3);
INSERT INTO "documents" VALUES(5,0,'','notes/3.md',1,1,3);
INSERT INTO "documents" VALUES(6,0,'','notes/4.md',1,1,3);
INSERT INTO "documents" VALUES(7,0,'','notes/5.md',1,1,3);
INSERT INTO "documents" VALUES(8,0,'','notes/6.md',1,1,3);
INSERT INTO "documents" VALUES(9,0,'','notes/7.md',1,1,3);
INSERT INTO "documents" VALUES(10,0,'','notes/8.md',1,1,3);
INSERT INTO "documents" VALUES(11,0,'','notes/9.md',1,1,3);
INSERT INTO "documents" VALUES(12,0,'','notes/10.md',1,1,3);
INSERT INTO "documents" VALUES(13,0,'','notes/11.md',1,1,3);
INSERT INTO "documents" VALUES(14,0,'','notes/12.md',1,1,3);
INSERT INTO "documents" VALUES(15,0,'','notes/13.md',1,1,3);
INSERT INTO "documents" VALUES(16,0,'','notes/14.md',1,1,3);
INSERT INTO "documents" VALUES(17,0,'','notes/15.md',1,1,3);
INSERT INTO "documents" VALUES(18,0,'','notes/16.md',1,1,3);
INSERT INTO "documents" VALUES(19,0,'','notes/17.md',1,1,3);
INSERT INTO "documents" VALUES(20,0,'','notes/18.md',1,1,3);
INSERT INTO "documents" VALUES(21,0,'','notes/19.md',1,1,3);
CREATE TABLE "epochs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL
);
INSERT INTO "epochs" VALUES(1,2);
CREATE TABLE "exchange_logs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "idempotency_key" text NULL,
  "packed" text NOT NULL,
  CONSTRAINT "exchange_logs_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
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
  "capture_id" integer NOT NULL, "failure_count" integer NOT NULL DEFAULT (0), "answer_count" integer NOT NULL DEFAULT (0), "lease" text NOT NULL DEFAULT (''), "lease_seconds" integer NOT NULL DEFAULT (0), "leased_until" datetime NULL, "answer_state" text NOT NULL DEFAULT (''), "raw_window" text NOT NULL DEFAULT (''), "raw_cost" text NOT NULL DEFAULT (''), "redacted_epoch" integer NOT NULL DEFAULT (0), "summary" text NOT NULL DEFAULT (''),
  CONSTRAINT "executions_captures_capture" FOREIGN KEY ("capture_id") REFERENCES "captures" ("id") ON DELETE NO ACTION
);
INSERT INTO "executions" VALUES(1,1,1,3,0,36,'completed',0,0,1,1799125229333659,1799125229336067,NULL,NULL,'',NULL,NULL,NULL,'Answer 0.',1,0,1,'',0,NULL,'','','{"tokens":16}',0,'20823 4 0 0 0 -1 -1 -1 -1 -1 -1 -1 
acme/small');
INSERT INTO "executions" VALUES(2,1,2,3,0,36,'completed',0,0,1,1799125229338550,1799125229340011,NULL,NULL,'',NULL,NULL,NULL,'Answer 1.',2,0,1,'',0,NULL,'','','{"tokens":16}',0,'20823 4 0 0 0 -1 -1 -1 -1 -1 -1 -1 
acme/small');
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
CREATE TABLE formats (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "formats" VALUES(1,0,1,'2027-01-05 05:00:28');
INSERT INTO "formats" VALUES(2,1,1,'2027-01-05 05:00:28');
INSERT INTO "formats" VALUES(3,2,1,'2027-01-05 05:00:28');
INSERT INTO "formats" VALUES(4,3,1,'2027-01-05 05:00:28');
CREATE TABLE "grants" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "member_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "permissions" integer NOT NULL,
  "transferred" bool NOT NULL,
  CONSTRAINT "grants_owners_agent" FOREIGN KEY ("agent_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
CREATE TABLE "identities" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "human_id" integer NOT NULL,
  "email" text NULL,
  "issuer" text NOT NULL,
  "subject" text NOT NULL
);
CREATE TABLE "ingredients" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "content_id" integer NOT NULL,
  "document_id" integer NOT NULL,
  "number" integer NOT NULL,
  "manifest_id" integer NOT NULL,
  CONSTRAINT "ingredients_contents_manifest" FOREIGN KEY ("manifest_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "ingredients" VALUES(1,5,1,4,26);
INSERT INTO "ingredients" VALUES(2,25,21,1,27);
INSERT INTO "ingredients" VALUES(3,21,17,1,27);
INSERT INTO "ingredients" VALUES(4,15,11,1,27);
INSERT INTO "ingredients" VALUES(5,11,7,1,27);
INSERT INTO "ingredients" VALUES(6,18,14,1,28);
INSERT INTO "ingredients" VALUES(7,8,4,1,28);
INSERT INTO "ingredients" VALUES(8,16,12,1,29);
INSERT INTO "ingredients" VALUES(9,6,2,1,29);
INSERT INTO "ingredients" VALUES(10,23,19,1,30);
INSERT INTO "ingredients" VALUES(11,13,9,1,30);
INSERT INTO "ingredients" VALUES(12,19,15,1,31);
INSERT INTO "ingredients" VALUES(13,9,5,1,31);
INSERT INTO "ingredients" VALUES(14,24,20,1,32);
INSERT INTO "ingredients" VALUES(15,20,16,1,32);
INSERT INTO "ingredients" VALUES(16,14,10,1,32);
INSERT INTO "ingredients" VALUES(17,10,6,1,32);
INSERT INTO "ingredients" VALUES(18,22,18,1,33);
INSERT INTO "ingredients" VALUES(19,12,8,1,33);
INSERT INTO "ingredients" VALUES(20,17,13,1,34);
INSERT INTO "ingredients" VALUES(21,7,3,1,34);
INSERT INTO "ingredients" VALUES(22,26,0,0,35);
INSERT INTO "ingredients" VALUES(23,27,0,0,35);
INSERT INTO "ingredients" VALUES(24,28,0,0,35);
INSERT INTO "ingredients" VALUES(25,29,0,0,35);
INSERT INTO "ingredients" VALUES(26,30,0,0,35);
INSERT INTO "ingredients" VALUES(27,31,0,0,35);
INSERT INTO "ingredients" VALUES(28,32,0,0,35);
INSERT INTO "ingredients" VALUES(29,33,0,0,35);
INSERT INTO "ingredients" VALUES(30,34,0,0,35);
INSERT INTO "ingredients" VALUES(31,37,2,2,38);
INSERT INTO "ingredients" VALUES(32,16,12,1,38);
INSERT INTO "ingredients" VALUES(33,26,0,0,39);
INSERT INTO "ingredients" VALUES(34,27,0,0,39);
INSERT INTO "ingredients" VALUES(35,28,0,0,39);
INSERT INTO "ingredients" VALUES(36,38,0,0,39);
INSERT INTO "ingredients" VALUES(37,30,0,0,39);
INSERT INTO "ingredients" VALUES(38,31,0,0,39);
INSERT INTO "ingredients" VALUES(39,32,0,0,39);
INSERT INTO "ingredients" VALUES(40,33,0,0,39);
INSERT INTO "ingredients" VALUES(41,34,0,0,39);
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
  "conversation_id" integer NOT NULL, "redacted_epoch" integer NOT NULL DEFAULT (0), "deliver_at" datetime NULL, "place" integer NOT NULL DEFAULT (0),
  CONSTRAINT "inputs_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "inputs" VALUES(1,2,'materialized',1,NULL,NULL,1799125229333659,NULL,NULL,'',0,'{}','Question 0?',1,0,NULL,0);
INSERT INTO "inputs" VALUES(2,2,'materialized',2,NULL,NULL,1799125229338550,NULL,NULL,'',0,'{}','Question 1?',1,0,NULL,0);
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
, "has_grants" bool NOT NULL DEFAULT (false));
INSERT INTO "owners" VALUES(1,'01a2e438-5cf6-7242-8c31-20bc22c3c9c4','human','owner','private','owner','Owner','owner
owner',0,0,'','',0,NULL,0,0);
INSERT INTO "owners" VALUES(2,'01a2e438-5ef1-7eea-a13a-188c76c3f451','human','member','private','ada','ada','ada
ada',0,0,'','',0,NULL,0,0);
INSERT INTO "owners" VALUES(3,'01a2e438-5ef2-7e03-9831-9e45d8f75fe5','agent','member','private','wren','wren','wren
wren',2,0,'','',0,NULL,4,0);
INSERT INTO "owners" VALUES(4,'01a2e438-5f09-7684-93b5-725cb6f3062d','workspace','','private',NULL,'Studio','
studio',2,2,'','',0,NULL,0,0);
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
CREATE TABLE "presets" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "author_id" integer NOT NULL,
  "revision" integer NOT NULL,
  "live" bool NOT NULL,
  "circle_id" integer NOT NULL,
  CONSTRAINT "presets_owners_circle" FOREIGN KEY ("circle_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
CREATE TABLE "providers" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "name" text NOT NULL,
  "spec" text NOT NULL
);
INSERT INTO "providers" VALUES(1,'acme','{"name":"acme","enabled":true,"credential":"ACME_API_KEY","models":[{"name":"small"}]}');
CREATE TABLE "redactions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "author_id" integer NOT NULL,
  "expected" integer NOT NULL,
  "count" integer NOT NULL,
  "started_at" datetime NOT NULL,
  "finished_at" datetime NULL
);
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
INSERT INTO "revisions" VALUES(1,3,1,1,3,1799125229300083,1,'
"default_model"

"defaultModel"
',1);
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
CREATE TABLE "schedules" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "creator_id" integer NOT NULL,
  "created_at" datetime NOT NULL,
  "status" text NOT NULL,
  "next_run_at" datetime NULL,
  "last_error" text NULL,
  "last_run_id" integer NOT NULL,
  "report_id" integer NOT NULL,
  "report" bool NOT NULL,
  "idempotency_key" text NULL,
  "envelope" text NOT NULL,
  "raw_rule" text NOT NULL,
  "raw_settings" text NOT NULL,
  "name" text NULL,
  "prompt" text NOT NULL,
  CONSTRAINT "schedules_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
CREATE TABLE "scores" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "scorer_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "started_at" datetime NOT NULL,
  "name" text NOT NULL,
  "value" real NOT NULL,
  "comment" text NULL,
  "scored_at" datetime NOT NULL,
  CONSTRAINT "scores_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE TABLE "seats" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "profile_id" integer NOT NULL,
  "participant" bool NOT NULL,
  "conversation_id" integer NOT NULL,
  CONSTRAINT "seats_conversations_conversation" FOREIGN KEY ("conversation_id") REFERENCES "conversations" ("id") ON DELETE NO ACTION
);
INSERT INTO "seats" VALUES(1,2,1,1);
INSERT INTO "seats" VALUES(2,3,0,1);
CREATE TABLE "steers" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "input_id" integer NOT NULL,
  "step" integer NOT NULL,
  "answers" integer NOT NULL,
  "tokens" integer NOT NULL,
  CONSTRAINT "steers_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE TABLE "steps" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL,
  "plan_id" integer NOT NULL,
  "model" text NOT NULL,
  "envelope" text NOT NULL,
  "created_at" datetime NOT NULL,
  "text" text NULL,
  "provider_state" text NOT NULL,
  "execution_id" integer NOT NULL, "tokens" integer NOT NULL DEFAULT (0), "raw_trim" text NOT NULL DEFAULT (''),
  CONSTRAINT "steps_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
CREATE TABLE "tokens" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "hash" text NOT NULL,
  "executor_id" integer NOT NULL DEFAULT (0),
  "label" text NULL,
  "created_at" datetime NOT NULL,
  "expires_at" datetime NULL,
  "revoked_at" datetime NULL,
  "holder_id" integer NOT NULL, "scope" text NOT NULL DEFAULT ('full'),
  CONSTRAINT "tokens_owners_holder" FOREIGN KEY ("holder_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "tokens" VALUES(1,'8a1e8a98b0becfafb573e6efebdebe7599b61a76a1fc4313117890befef5efb1',0,NULL,1799125228790250,NULL,NULL,1,'full');
INSERT INTO "tokens" VALUES(2,'d55c796c25cf34bd11acff0dc13c64609debd8b34a7ac8a83d478c9ccdc61f56',0,NULL,1799125229298020,NULL,NULL,2,'full');
INSERT INTO "tokens" VALUES(3,'2ab2a12a0f96067f81c6644e85855cb0fb091b0e229b5fd43c530aa2bac22f74',0,NULL,1799125229298955,NULL,NULL,3,'full');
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
  "execution_id" integer NOT NULL, "proposal_state" text NOT NULL DEFAULT (''), "raw_files" text NOT NULL DEFAULT (''), "tokens" integer NOT NULL DEFAULT (0),
  CONSTRAINT "tool_calls_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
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
INSERT INTO "turns" VALUES(1,1,1,'reply',2,1799125229333659,1,0,1);
INSERT INTO "turns" VALUES(2,1,2,'reply',2,1799125229338550,2,0,2);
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
  "content_id" integer NOT NULL, "description_redacted" bool NOT NULL DEFAULT (false), "line_edits" text NOT NULL DEFAULT (''),
  CONSTRAINT "versions_documents_document" FOREIGN KEY ("document_id") REFERENCES "documents" ("id") ON DELETE NO ACTION,
  CONSTRAINT "versions_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "versions" VALUES(1,1,3,0,'system_prompt','system',NULL,17,'sha256:f6aaae48e3e4748ef216ac72007655bf4f3893484ec6e737a6cec0e55a99ec9b',3,1799125229300083,1,1,NULL,NULL,1,2,0,'');
INSERT INTO "versions" VALUES(2,2,3,0,'system_prompt','system',NULL,24,'sha256:c4d4607165064ca4037c69b9bd7d143cf1b594660336663f80b349a863a82120',3,1799125229301302,2,1,NULL,NULL,1,3,0,'[{"at":1,"del":1,"ins":1}]');
INSERT INTO "versions" VALUES(3,3,3,0,'system_prompt','system',NULL,23,'sha256:ba8f4abe4efaae8d570e31cab58e5f5bb0622b4cf30d662ba189b7909c71a1db',3,1799125229302433,3,1,NULL,NULL,1,4,0,'[{"at":0,"ins":1},{"at":2,"del":1}]');
INSERT INTO "versions" VALUES(4,4,3,0,'system_prompt','system',NULL,28,'sha256:6fb7b0dd7414c2c06ce922380dc9eae21392b448258186ad57e7900c4a8e75ca',3,1799125229303367,4,1,NULL,NULL,1,5,0,'[{"at":3,"ins":1}]');
INSERT INTO "versions" VALUES(5,1,3,0,'','',NULL,7,'sha256:7bc40451291a64ad0bf53941a867f374a218cb90b38eb0850092c0d640100048',3,1799125229304447,0,1,NULL,NULL,2,6,0,'');
INSERT INTO "versions" VALUES(6,1,3,0,'','',NULL,7,'sha256:7f8866a790925d8a52c1306ea716785772dc89c1e492a30bfe5aa571ace7cee9',3,1799125229305516,0,1,NULL,NULL,3,7,0,'');
INSERT INTO "versions" VALUES(7,1,3,0,'','',NULL,7,'sha256:840e1f8dadc627c34f08b2afa56708093aa47ab272d299f96da52348d9ef5075',3,1799125229306462,0,1,NULL,NULL,4,8,0,'');
INSERT INTO "versions" VALUES(8,1,3,0,'','',NULL,7,'sha256:b170bf3b400809f67a9c0e04d61b333e0a84eb3f78c5c5efad640a56f6b50050',3,1799125229307410,0,1,NULL,NULL,5,9,0,'');
INSERT INTO "versions" VALUES(9,1,3,0,'','',NULL,7,'sha256:9cb9558c9c6951c0d5b3d619a816c15240407dd942121e397352ff231309352f',3,1799125229308230,0,1,NULL,NULL,6,10,0,'');
INSERT INTO "versions" VALUES(10,1,3,0,'','',NULL,7,'sha256:19ca4710a32e0f4523518159fa25965af9d29bdde2b41ddf41bc538bf100c0b4',3,1799125229309041,0,1,NULL,NULL,7,11,0,'');
INSERT INTO "versions" VALUES(11,1,3,0,'','',NULL,7,'sha256:fbeba5704b7805b1255ab7fe37f61b61c53f401ff0d00d60c07e13ac539e3445',3,1799125229310026,0,1,NULL,NULL,8,12,0,'');
INSERT INTO "versions" VALUES(12,1,3,0,'','',NULL,7,'sha256:bf607e0ea73c55d412986c85fb2c94804ed11a02f08f8a7e3f86e57bad8fae37',3,1799125229310976,0,1,NULL,NULL,9,13,0,'');
INSERT INTO "versions" VALUES(13,1,3,0,'','',NULL,7,'sha256:786e867c868c4eed67452d756ce60ee3409cd7ad3a0b3015ce4399c7b5527367',3,1799125229311790,0,1,NULL,NULL,10,14,0,'');
INSERT INTO "versions" VALUES(14,1,3,0,'','',NULL,7,'sha256:7ca4e09b21d9ca9b0015bfa36d6117b5af72626f339db72b7493bdbec863d749',3,1799125229312625,0,1,NULL,NULL,11,15,0,'');
INSERT INTO "versions" VALUES(15,1,3,0,'','',NULL,8,'sha256:aab20441edbcfc0a928c56984148bcbba62798d31bcbcbfcc83e6883dbb0ed53',3,1799125229313511,0,1,NULL,NULL,12,16,0,'');
INSERT INTO "versions" VALUES(16,1,3,0,'','',NULL,8,'sha256:4bbd0e9a25c77025d4ae4bd03267a67c199ae438b0a6ded5b196211b0f8e4ad2',3,1799125229314320,0,1,NULL,NULL,13,17,0,'');
INSERT INTO "versions" VALUES(17,1,3,0,'','',NULL,8,'sha256:9e2e16ae80e0170df9684e4e62190fd356aca20a7e40abb03bca5928bba22513',3,1799125229315168,0,1,NULL,NULL,14,18,0,'');
INSERT INTO "versions" VALUES(18,1,3,0,'','',NULL,8,'sha256:cc5d9d9f81cefe0060f10b3e804251570ab712faf86a8fa5bd4ec439095d8391',3,1799125229315991,0,1,NULL,NULL,15,19,0,'');
INSERT INTO "versions" VALUES(19,1,3,0,'','',NULL,8,'sha256:32987650f870903f78ba13c8b537c3a97ab7c313b0f7437eadd3e5fcd0efea94',3,1799125229316832,0,1,NULL,NULL,16,20,0,'');
INSERT INTO "versions" VALUES(20,1,3,0,'','',NULL,8,'sha256:4e484a4c583c433400d10edaba2e558525658c58d338b552cfc4d2736f4e9dc3',3,1799125229317675,0,1,NULL,NULL,17,21,0,'');
INSERT INTO "versions" VALUES(21,1,3,0,'','',NULL,8,'sha256:cdb7f8ab7c3ccdb4fe2306400a036ef7c5886a132ee63eb1e3b784b6b8016063',3,1799125229318458,0,1,NULL,NULL,18,22,0,'');
INSERT INTO "versions" VALUES(22,1,3,0,'','',NULL,8,'sha256:2e980793a6c16f1b2dfb5046c0577f9df193479065aed1126dc9436cdfa2604d',3,1799125229319173,0,1,NULL,NULL,19,23,0,'');
INSERT INTO "versions" VALUES(23,1,3,0,'','',NULL,8,'sha256:39e78304fc3c08b7734fa0cad03ca785c2247baa5d0f567d9aee5e04c0b946bc',3,1799125229319918,0,1,NULL,NULL,20,24,0,'');
INSERT INTO "versions" VALUES(24,1,3,0,'','',NULL,8,'sha256:22238eb7b639baf4df406037910ade924b6e0b563875e37c2e9481b3d045c474',3,1799125229320668,0,1,NULL,NULL,21,25,0,'');
INSERT INTO "versions" VALUES(25,2,3,0,'','',NULL,18,'sha256:4cf47ed6bc86b3569de309a7788e64bef5c9c87dcbbda6dcbb963ac1b4201f72',3,1799125229337694,0,1,NULL,NULL,2,37,0,'[{"at":0,"del":1,"ins":1}]');
INSERT INTO "versions" VALUES(26,2,3,0,'','',NULL,18,'sha256:bdf2835c5cc01e6aeac40b602ba34877fa8cd068634cec7b23efc02e68120689',3,1799125229340972,0,1,NULL,NULL,3,40,0,'[{"at":0,"del":1,"ins":1}]');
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
CREATE INDEX "toolcall_execution_id_step" ON "tool_calls" ("execution_id", "step");
CREATE UNIQUE INDEX "grant_member_id_agent_id" ON "grants" ("member_id", "agent_id");
CREATE INDEX "grant_agent_id" ON "grants" ("agent_id");
CREATE UNIQUE INDEX "identities_human_id_key" ON "identities" ("human_id");
CREATE UNIQUE INDEX "identities_email_key" ON "identities" ("email");
CREATE UNIQUE INDEX "identity_issuer_subject" ON "identities" ("issuer", "subject") WHERE subject <> '';
CREATE INDEX "conversation_answerer_id_id" ON "conversations" ("answerer_id", "id");
CREATE UNIQUE INDEX "conversation_answerer_id_end_user" ON "conversations" ("answerer_id", "end_user") WHERE end_user <> '';
CREATE INDEX "conversation_end_user_id_id" ON "conversations" ("end_user_id", "id") WHERE end_user_id <> 0;
CREATE INDEX "conversation_active_at" ON "conversations" ("active_at") WHERE active_at IS NOT NULL;
CREATE INDEX "input_conversation_id" ON "inputs" ("conversation_id") WHERE position = 0;
CREATE INDEX "redaction_author_id_id" ON "redactions" ("author_id", "id");
CREATE UNIQUE INDEX "contentuse_conversation_id_content_id" ON "content_uses" ("conversation_id", "content_id");
CREATE INDEX "contentuse_content_id" ON "content_uses" ("content_id") WHERE live;
CREATE UNIQUE INDEX "score_execution_id_scorer_id_name" ON "scores" ("execution_id", "scorer_id", "name");
CREATE INDEX "score_agent_id_started_at" ON "scores" ("agent_id", "started_at");
CREATE INDEX "execution_agent_id_created_at_id_summary_settled_at" ON "executions" ("agent_id", "created_at", "id", "summary", "settled_at") WHERE settled_at IS NOT NULL;
CREATE INDEX "execution_created_at_id" ON "executions" ("created_at", "id") WHERE settled_at IS NOT NULL;
CREATE UNIQUE INDEX "conversation_answerer_id_end_user_id_thread" ON "conversations" ("answerer_id", "end_user_id", "thread") WHERE thread <> '' AND erased_at IS NULL;
CREATE UNIQUE INDEX "exchangelog_execution_id" ON "exchange_logs" ("execution_id");
CREATE UNIQUE INDEX "exchangelog_agent_id_idempotency_key" ON "exchange_logs" ("agent_id", "idempotency_key") WHERE idempotency_key IS NOT NULL;
CREATE INDEX "input_conversation_id_deliver_at" ON "inputs" ("conversation_id", "deliver_at") WHERE state = 'timed';
CREATE INDEX "conversation_parent_id_id" ON "conversations" ("parent_id", "id") WHERE parent_id <> 0;
CREATE INDEX "conversation_parent_id_title" ON "conversations" ("parent_id", "title") WHERE parent_id <> 0 AND title IS NOT NULL;
CREATE INDEX "conversation_schedule_id_id" ON "conversations" ("schedule_id", "id") WHERE schedule_id <> 0;
CREATE INDEX "steer_execution_id" ON "steers" ("execution_id");
CREATE INDEX "steer_input_id" ON "steers" ("input_id");
CREATE INDEX "schedule_conversation_id_id" ON "schedules" ("conversation_id", "id");
CREATE INDEX "schedule_agent_id_id" ON "schedules" ("agent_id", "id");
CREATE INDEX "schedule_status_id" ON "schedules" ("status", "id");
CREATE UNIQUE INDEX "schedule_conversation_id_creator_id_idempotency_key" ON "schedules" ("conversation_id", "creator_id", "idempotency_key") WHERE idempotency_key IS NOT NULL;
CREATE INDEX "schedule_next_run_at" ON "schedules" ("next_run_at") WHERE next_run_at IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('formats',4);
INSERT INTO "sqlite_sequence" VALUES('epochs',1);
INSERT INTO "sqlite_sequence" VALUES('content_uses',0);
INSERT INTO "sqlite_sequence" VALUES('owners',4);
INSERT INTO "sqlite_sequence" VALUES('tokens',3);
INSERT INTO "sqlite_sequence" VALUES('providers',1);
INSERT INTO "sqlite_sequence" VALUES('contents',40);
INSERT INTO "sqlite_sequence" VALUES('documents',21);
INSERT INTO "sqlite_sequence" VALUES('revisions',1);
INSERT INTO "sqlite_sequence" VALUES('versions',26);
INSERT INTO "sqlite_sequence" VALUES('changes',4);
INSERT INTO "sqlite_sequence" VALUES('conversations',1);
INSERT INTO "sqlite_sequence" VALUES('seats',2);
INSERT INTO "sqlite_sequence" VALUES('inputs',2);
INSERT INTO "sqlite_sequence" VALUES('turns',2);
INSERT INTO "sqlite_sequence" VALUES('ingredients',41);
INSERT INTO "sqlite_sequence" VALUES('captures',2);
INSERT INTO "sqlite_sequence" VALUES('executions',2);
COMMIT;
