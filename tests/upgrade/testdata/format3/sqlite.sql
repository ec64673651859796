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
INSERT INTO "captures" VALUES(1,5,1,'',1799097225508812,'standing',2,21,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":511}',2,2,'');
INSERT INTO "captures" VALUES(2,5,1,'sha256:5d769969491d08fd47b70049be60f887724758712a9e6222492d1e17080813b6',1799097225529715,'standing',2,30,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":599}',1,2,'');
INSERT INTO "captures" VALUES(3,5,2,'sha256:07da1836d6d257e1a5d42e77b3fbf7f4c5d8954a8dd77e2ed35f21221fe9089b',1799097225545726,'standing',2,33,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Bob Ünal","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1},"tokens":888}',1,2,'');
INSERT INTO "captures" VALUES(4,5,3,'sha256:935efa5392765c88e22dd8ecce6bf2b016a72da046b78cc4f019df34fb010f79',1799097225553169,'standing',2,35,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":2},"tokens":979}',1,2,'');
INSERT INTO "captures" VALUES(5,5,4,'sha256:b6afaee0d3f048073316b5c1b42617926adfa67446afd4e0683a38fb348c449f',1799097225560465,'standing',2,35,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":3,"fresh":3},"tokens":1075}',1,2,'');
INSERT INTO "captures" VALUES(6,5,1,'sha256:e9732548d520bee7ff8334e8b2ed83d46faa7fdc20adb303e22c26e9488abb66',1799097225572315,'standing',2,39,'{"format":2,"configuration":7,"tools":37,"environment":38,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":598}',3,2,'');
INSERT INTO "captures" VALUES(7,5,1,'sha256:37da84633876818bf2d116dc3b2b627cf7399b9fdf55386d8ab4539c6d1377fa',1799097225584685,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":555}',4,2,'');
INSERT INTO "captures" VALUES(8,5,1,'sha256:49a02c6f559d76d37522499989d9d631db70f036f8b4ebda97ee49f7b353be03',1799097225586456,'inherited',0,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"child"},"tokens":159}',5,2,'');
INSERT INTO "captures" VALUES(9,5,1,'sha256:cb91e0d632d49c39ac5f07b3b247dcf9c5b83d9f29e6d07d97e64327ff1b8536',1799097225595884,'preset',0,43,'{"format":2,"configuration":14,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":144}',6,0,'');
INSERT INTO "captures" VALUES(10,5,1,'sha256:d736e0f8ae20796bf3fe94607da710481969f2cee3794152c5960d3ca7c8f52f',1799097225610913,'inline',0,46,'{"format":2,"configuration":45,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":75}',7,0,'');
INSERT INTO "captures" VALUES(11,5,1,'sha256:18cda411214ea2c59ef6d0a549a9f6d6a56b51e65f2bcd67a51046e42ee865a0',1799097225617614,'inline',0,48,'{"format":2,"configuration":47,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":28}',8,0,'');
INSERT INTO "captures" VALUES(12,6,1,'sha256:6d7edd9acd1d31228a2d018984e4bce0a593f07a0ee0163b41a63eead872962e',1799097225620879,'standing',1,49,'{"format":2,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":95}',9,1,'');
INSERT INTO "captures" VALUES(13,6,1,'sha256:ad0fe08d35b51a0a7c348b1dbcf5a101b7fbc7844a2aa882fdead907a0c0e611',1799097225643589,'standing',1,49,'{"format":2,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":255}',10,1,'');
INSERT INTO "captures" VALUES(14,6,2,'sha256:d382c622cec16a2e4168b70e214cf1ce8d09b9d822b32124beeb61a4d5d5dc1e',1799097225645475,'standing',1,49,'{"format":2,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1},"tokens":432}',10,1,'');
INSERT INTO "captures" VALUES(15,6,3,'sha256:fcd50729aab7580954abdd4bc380c2b4599aaff6fb68272fdc96cd86abba733d',1799097225647252,'standing',1,51,'{"format":2,"configuration":9,"history":{"from":1,"to":2,"room":134611},"tokens":366}',10,1,'');
INSERT INTO "captures" VALUES(16,6,4,'sha256:4b94e31995f757df0c206e00203fa2595b03085efdd707427e38fcff7ac67a87',1799097225648947,'standing',1,49,'{"format":2,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"summary":3},"tokens":274}',10,1,'');
INSERT INTO "captures" VALUES(17,6,5,'sha256:6680961b265ffb9b2d3beb8d91afd25f32522b2a9c8a978fa0f484a54d6b5fbf',1799097225654287,'standing',1,49,'{"format":2,"configuration":9,"values":{"agent":"jay","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"summary":3,"from":4,"to":4,"fresh":4},"tokens":474}',10,1,'');
INSERT INTO "captures" VALUES(18,5,1,'sha256:81eb24ee13d77b071b76458cca8a76f3c1214f16e9ce6ca40eacbd1df56d0fb1',1799097225658828,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":553}',11,2,'');
INSERT INTO "captures" VALUES(19,5,1,'sha256:1d0569b4dbd8265453cb4935e53cb9ba6a5a55ac914479a505b8e5c112d2a0bb',1799097225672691,'inline',0,57,'{"format":2,"configuration":56,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":177,"files":1}',12,0,'');
INSERT INTO "captures" VALUES(20,5,2,'sha256:c72f1f48e2ed5b9e0e6708933633cade58e13639cdf73be7a2a75989c8c62439',1799097225678713,'inline',0,57,'{"format":2,"configuration":56,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1,"fresh":1},"tokens":288,"files":2}',12,0,'');
INSERT INTO "captures" VALUES(21,5,3,'sha256:90b6d97fa58cc52aa481faf69bb7f81eee372c480e3a4dc3f5bbe7078e032e31',1799097225680893,'inline',0,57,'{"format":2,"configuration":56,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":2,"fresh":1},"tokens":303,"files":2}',12,0,'');
INSERT INTO "captures" VALUES(22,5,4,'sha256:e659f3afe7e3b5643fa9c5770397550a9451938b97e02fff0c14831dc8740a69',1799097225682792,'inline',0,57,'{"format":2,"configuration":56,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":3,"fresh":1},"tokens":318,"files":2}',12,0,'');
INSERT INTO "captures" VALUES(23,5,5,'sha256:4c97039b5c40b81be5eaeeab41e0fc02b4fe5df18346f01075f29c859a14942d',1799097225684546,'inline',0,57,'{"format":2,"configuration":56,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":4,"fresh":1},"tokens":333,"files":2}',12,0,'');
INSERT INTO "captures" VALUES(24,5,6,'sha256:6cce4d84b09d3a4e27f5276c5df89b214d2721d0507704949c791f653157e0a6',1799097225686210,'inline',0,57,'{"format":2,"configuration":56,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":5,"fresh":1},"tokens":348,"files":2}',12,0,'');
INSERT INTO "captures" VALUES(25,5,7,'sha256:2238bcdad53eef2e9dfc627ea7beb597b3b2fc8d7bac3b83582786e742049d17',1799097225687987,'inline',0,57,'{"format":2,"configuration":56,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":6,"fresh":1},"tokens":363,"files":2}',12,0,'');
INSERT INTO "captures" VALUES(26,5,1,'sha256:5add48568cda0236401f16c7b8b389cb5e30c1cefae0cf277ffd3517ea5c3901',1799097225696441,'standing',2,64,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":525}',14,3,'');
INSERT INTO "captures" VALUES(27,5,1,'',1799097225702196,'standing',2,64,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"[redacted]","user":"[redacted]","workspace":"[redacted]","date":"2027-01-04","conversation_kind":"conversation"},"tokens":525}',16,3,'');
INSERT INTO "captures" VALUES(28,5,1,'',1799097225727015,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":565}',17,3,'');
INSERT INTO "captures" VALUES(29,5,2,'sha256:77b3ae9a0123d57824c48b5f127c7f6947be87b260b7d8e36477e89eb3bd56b2',1799097225748610,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"history":{"from":1,"to":1,"redactions":19},"tokens":579}',17,3,'');
INSERT INTO "captures" VALUES(30,5,1,'sha256:47491d3880fd2330736b1e0f11835894681499947270a117c6af20bf97419f9f',1799097225754034,'label',1,67,'{"format":2,"configuration":5,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":88}',18,1,'canary');
INSERT INTO "captures" VALUES(31,5,1,'sha256:d90fb461d6faf9f03170ec0e2c75ac447cef43bd7f2e1316396ef9bf5897de1c',1799097225758023,'inline',0,57,'{"format":2,"configuration":68,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":78}',19,0,'');
INSERT INTO "captures" VALUES(32,5,1,'sha256:2476344d64ab8e7ec9a6c6287f073cb14a85e4f04fe55334323a7ef3894dd7ff',1799097225761665,'standing',2,70,'{"format":2,"configuration":7,"reported":true}',20,2,'');
INSERT INTO "captures" VALUES(33,5,1,'sha256:b4c1c343db4a12bcd48c5eaaa6d9e41bcf6059c8884558d64168fbaea9128512',1799097225764247,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":553}',21,4,'');
INSERT INTO "captures" VALUES(34,5,1,'sha256:85850f67cc1c2471384ef2b21e223e93b9207c12f030ffc5ef297ef4b74277dc',1799097225778406,'inline',0,57,'{"format":2,"configuration":72,"tools":73,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":693}',22,0,'');
INSERT INTO "captures" VALUES(35,5,1,'sha256:772baeff2cbae555c219178b19ee54ba916926d7e79e2141653a32f0125e5d22',1799097225780797,'role',0,78,'{"format":2,"configuration":74,"tools":77,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"child"},"tokens":143}',23,0,'');
INSERT INTO "captures" VALUES(36,5,1,'sha256:9666537940f6c689d1925712825f298e5c20547681a98eacf0c7e4855f651abe',1799097225798685,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"scheduled"},"tokens":160}',25,4,'');
INSERT INTO "captures" VALUES(37,5,1,'sha256:9c85b3c88a67b1fd39bf27b22c0f7972e18c4467c6eb98b6d19a45686db479ac',1799097225800969,'inherited',0,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":197}',24,4,'');
INSERT INTO "captures" VALUES(38,5,1,'sha256:17bb729a454a392bcb752c6baf7c2a3188699878d3ed247cd0eed1c382796071',1799097225805366,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":552}',26,4,'');
INSERT INTO "captures" VALUES(39,5,1,'sha256:1d7f8fe1129aeb4fa8c9e1771acca531269be9afac2969f548a260d0f44a0934',1799097225807549,'standing',2,39,'{"format":2,"configuration":7,"tools":19,"environment":20,"values":{"agent":"Wren","user":"Ada Lovelace","workspace":"Atelier","date":"2027-01-04","conversation_kind":"conversation"},"tokens":554}',27,4,'');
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
INSERT INTO "changes" VALUES(1,1,5,NULL,'Start',1799097225485093,1,1,1,'[{"slot":"system_prompt","document":1,"version":1,"sequence":1}]',5,'','');
INSERT INTO "changes" VALUES(2,2,5,NULL,'Add tools',1799097225486480,1,1,2,'[{"slot":"system_prompt","document":1,"version":2,"sequence":2}]',5,'','');
INSERT INTO "changes" VALUES(3,1,6,NULL,NULL,1799097225487952,1,1,1,'[{"slot":"system_prompt","document":2,"version":1,"sequence":1},{"slot":"summarizer","document":3,"version":1,"sequence":1}]',6,'','');
INSERT INTO "changes" VALUES(4,1,5,NULL,NULL,1799097225489185,1,1,1,'[{"slot":"system_prompt","document":4,"version":1,"sequence":1}]',8,'','');
INSERT INTO "changes" VALUES(5,2,5,NULL,NULL,1799097225490425,0,1,2,'[{"slot":"system_prompt","document":4,"version":2,"sequence":2}]',8,'','');
INSERT INTO "changes" VALUES(6,1,2,NULL,NULL,1799097225493886,1,0,0,'[{"slot":"character","document":5,"version":1,"sequence":1}]',7,'','');
INSERT INTO "changes" VALUES(7,1,2,NULL,NULL,1799097225495195,1,0,0,'[{"slot":"persona","document":6,"version":1,"sequence":1}]',2,'','');
INSERT INTO "changes" VALUES(8,2,2,NULL,'Drop the code',1799097225517806,1,0,0,'[{"slot":"persona","document":6,"version":2,"sequence":2}]',2,'','');
INSERT INTO "changes" VALUES(9,3,2,NULL,'It held a code',1799097225518887,1,0,0,'[{"slot":"persona","document":6,"version":2,"sequence":2}]',2,'','');
INSERT INTO "changes" VALUES(10,3,2,NULL,NULL,1799097225691331,1,0,2,'[{"slot":"system_prompt","document":1,"version":2,"sequence":2}]',5,'[{"path":["access","bob"],"after":["read","read_turns","approve"]}]','');
INSERT INTO "changes" VALUES(11,2,2,NULL,NULL,1799097225692654,1,0,1,'[{"slot":"system_prompt","document":2,"version":1,"sequence":1},{"slot":"summarizer","document":3,"version":1,"sequence":1}]',6,'[{"path":["display_name"],"before":"jay","after":"Jay Bird"}]','');
INSERT INTO "changes" VALUES(12,4,2,NULL,NULL,1799097225752056,1,0,2,'[{"slot":"system_prompt","document":1,"version":2,"sequence":2}]',5,'','[{"name":"canary","targets":[{"sequence":1,"weight":9},{"sequence":2,"weight":1}]}]');
CREATE TABLE "content_uses" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "conversation_id" integer NOT NULL,
  "content_id" integer NOT NULL,
  "live" bool NOT NULL,
  CONSTRAINT "content_uses_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "content_uses" VALUES(1,1,30,1);
INSERT INTO "content_uses" VALUES(2,1,31,1);
INSERT INTO "content_uses" VALUES(3,1,33,1);
INSERT INTO "content_uses" VALUES(4,1,35,1);
INSERT INTO "content_uses" VALUES(5,3,39,1);
INSERT INTO "content_uses" VALUES(6,4,39,1);
INSERT INTO "content_uses" VALUES(7,5,39,1);
INSERT INTO "content_uses" VALUES(8,6,43,1);
INSERT INTO "content_uses" VALUES(9,7,45,1);
INSERT INTO "content_uses" VALUES(10,8,47,1);
INSERT INTO "content_uses" VALUES(11,11,39,1);
INSERT INTO "content_uses" VALUES(12,11,53,1);
INSERT INTO "content_uses" VALUES(13,11,54,1);
INSERT INTO "content_uses" VALUES(14,12,55,1);
INSERT INTO "content_uses" VALUES(15,12,56,1);
INSERT INTO "content_uses" VALUES(16,12,57,1);
INSERT INTO "content_uses" VALUES(17,17,39,1);
INSERT INTO "content_uses" VALUES(19,18,67,1);
INSERT INTO "content_uses" VALUES(20,19,68,1);
INSERT INTO "content_uses" VALUES(21,19,57,1);
INSERT INTO "content_uses" VALUES(22,19,69,1);
INSERT INTO "content_uses" VALUES(23,21,39,1);
INSERT INTO "content_uses" VALUES(24,22,72,1);
INSERT INTO "content_uses" VALUES(25,22,73,1);
INSERT INTO "content_uses" VALUES(26,22,57,1);
INSERT INTO "content_uses" VALUES(27,23,74,1);
INSERT INTO "content_uses" VALUES(28,23,75,1);
INSERT INTO "content_uses" VALUES(29,23,76,1);
INSERT INTO "content_uses" VALUES(30,23,77,1);
INSERT INTO "content_uses" VALUES(31,23,78,1);
INSERT INTO "content_uses" VALUES(32,22,76,1);
INSERT INTO "content_uses" VALUES(33,25,39,1);
INSERT INTO "content_uses" VALUES(34,24,39,1);
INSERT INTO "content_uses" VALUES(35,26,39,1);
INSERT INTO "content_uses" VALUES(36,27,39,1);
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
INSERT INTO "contents" VALUES(1,0,0,'sha256:7948fb2e63d8576c26bc3bd788a334471ccb5e24469673717b0ad619cb873852',NULL,'{"tools":[{"name":"bash"},{"name":"review"}]}',5,0,0);
INSERT INTO "contents" VALUES(2,0,0,'sha256:823bbea2bc029af2e6982c7f4c443577b0b8130f53430b9ac1c173a2016bc9cd',NULL,'{"tools":[{"name":"bash"}]}',6,0,0);
INSERT INTO "contents" VALUES(3,0,0,'sha256:53ebfea165400e571ce7126fd1c36ba03883eece441d1a7fc4256b0e1481cfed',NULL,'{"tools":[{"name":"read","description":"Read a file.","input_schema":{"type":"object"}}],"environment":{"os":"linux"}}',2,0,0);
INSERT INTO "contents" VALUES(4,0,0,'sha256:9f12cda55e0cd6f5cc93fc47e0f9b5c0e6d8bd18c1234b996601031336cdc598',NULL,'{"tools":[{"name":"weather"}]}',2,0,0);
INSERT INTO "contents" VALUES(5,0,0,'sha256:c39a1a84a2aeaed00a8fa68ebf31bf323f84384c92acdd2fb9ff286d0b1f9bc9',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5,0,0);
INSERT INTO "contents" VALUES(6,0,1,'sha256:259f6dda047391b2a44f0f61fe869e4e8acd201a061901af822e8a6dcaed3eeb','you are {{agent}}.','You are {{agent}}.',5,0,0);
INSERT INTO "contents" VALUES(7,0,0,'sha256:ea49233cb07c0a03741a34642a94eb1e0d1e365c415633bf9e7b557fcd75cd50',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":["nexus.memory.write","nexus.memory.grep","nexus.graph.delegate_task"],"runner_executor_public_ids":["01a2e28d-1109-7264-af3e-6791fe2f482c"],"runner_tool_names":null,"approval_mode":"rules","approval_rules":[{"tool":"bash","verdict":"deny","path":"command","match":"rm *","reason":"Nothing is deleted here."},{"tool":"bash","verdict":"ask","path":"command","match":"git push*"},{"tool":"*","verdict":"allow"}],"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":["lab/spare"]}',5,0,0);
INSERT INTO "contents" VALUES(8,0,1,'sha256:03a6904e45822cb67e84eee05be92fceea2f6f0ddfc2677b6f190e9eaf2d937f','you are {{agent}} of {{workspace}}. today is {{date}}.
help {{user}}.
','You are {{agent}} of {{workspace}}. Today is {{date}}.
Help {{user}}.
',5,0,0);
INSERT INTO "contents" VALUES(9,0,0,'sha256:3c29174b3b69c90b679ddca8a889e5385cf29ec6a612d46b71ec41649f21a479',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":{"bindings":[]},"conversation_reach":null,"compaction_policy":{"mode":"kernel","model":"lab/large"},"lifecycle_hooks":null,"default_model":"lab/small","fallback_models":[]}',6,0,0);
INSERT INTO "contents" VALUES(10,0,1,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e','be brief.','Be brief.',6,0,0);
INSERT INTO "contents" VALUES(11,0,1,'sha256:b8677196017272496e9c4668dca4aad430d0efaaa01573cd5f20e9cce96b1570','keep every decision.','Keep every decision.',6,0,0);
INSERT INTO "contents" VALUES(12,0,0,'sha256:828700475ab9eb54ddb3010ed881e83709818246a1854e1b3ba04cf5ca33557b',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/spare","fallback_models":[]}',8,0,0);
INSERT INTO "contents" VALUES(13,0,1,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17','find the flaw.','Find the flaw.',8,0,0);
INSERT INTO "contents" VALUES(14,0,0,'sha256:2ce89f5e78d8214e20e2d36c1d850006231a72b52d5a31b550dcd0c056fa1364',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":{"stop":{"tool":"review","timeout_ms":300000,"max_continuations":2}},"default_model":"lab/large","fallback_models":[]}',5,0,0);
INSERT INTO "contents" VALUES(15,0,1,'sha256:8c384f369445ee0f0e70f305dc1b60d57932ab5166307b8729fe2504c566673e','check twice.','Check twice.',5,0,0);
INSERT INTO "contents" VALUES(16,0,1,'sha256:6a8b5f789b7e0067e0c7a60e59f55151ef11f234071cb364d9cf06726fe5d286','check twice, {{user}}.','Check twice, {{user}}.',5,0,0);
INSERT INTO "contents" VALUES(17,0,1,'sha256:29fd2146ff50a2fec0a2bb57458c4db52c23a315ceedbe6600e931541d242c2b','un atelier où l''on écrit 日本語 🙂.','Un atelier où l''on écrit 日本語 🙂.',7,0,0);
INSERT INTO "contents" VALUES(18,0,1,NULL,NULL,NULL,2,0,0);
INSERT INTO "contents" VALUES(19,0,0,'sha256:d321f2367834226fbb9faaf9e5294542f627ee276b2b3295c38fc39a9e84eb36',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"type":"function","function":{"name":"delegate_task","description":"Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The copy sees nothing of this conversation."},"model":{"type":"string","description":"The model to use, as provider/model. Leave it out to use yours."},"wait":{"type":"boolean","description":"If true, the answer is this call''s result. Otherwise it arrives later, as a message."},"tools":{"type":"array","description":"The names of those of your tools that the copy may use. Leave it out to allow all.","items":{"type":"string"}}},"required":["prompt"]}}},{"type":"function","function":{"name":"memory_grep","description":"Find the lines of memory documents that match a pattern.","parameters":{"type":"object","properties":{"pattern":{"type":"string","description":"A regular expression, in RE2 syntax."},"path":{"type":"string","description":"A root, or a root and a folder, to keep to: agent/notes. Leave it out for all."},"ignore_case":{"type":"boolean","description":"Whether to match in any letter case."},"limit":{"type":"integer","description":"The most lines to return.","minimum":1}},"required":["pattern"]}}},{"type":"function","function":{"name":"memory_write","description":"Create a memory document, or replace all of one.","parameters":{"type":"object","properties":{"path":{"type":"string","description":"The document''s root (conversation, workspace, agent or speaker), a slash, and its path there: agent/notes.md."},"content":{"type":"string","description":"The document''s whole text."}},"required":["path","content"]}}}]',5,0,0);
INSERT INTO "contents" VALUES(20,0,0,'sha256:6d4a0de721c1302b84fc7be76865ce30d4293ad53d7cbc0481729084a558a5fa',NULL,'{"default_runner_executor_public_id":null,"executors":[],"runner_candidates":[{"runner_executor_public_id":"01a2e28d-1109-7264-af3e-6791fe2f482c","display_name":"runner","environment":{"os":"linux"}}]}',5,0,0);
INSERT INTO "contents" VALUES(21,0,0,'sha256:44843aa98b6ae4acbb41c064a2ba609a26365e774ed1ae7954e37f275e84c3b0',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":18,"role":"system","version":{"of":6,"number":1},"slot":"persona"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,0,0);
INSERT INTO "contents" VALUES(22,0,0,'sha256:9c3b351264227e9df3389d1292fa164195881b3ebd3f2703b330ac5c9f7672bd',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',5,0,0);
INSERT INTO "contents" VALUES(23,0,1,'sha256:66816ea51bae7084b9ac1e80b90204f6ffcf2b1dc4f37ceb16609583d68c4087','{{user}} likes the conclusion first.','{{user}} likes the conclusion first.',2,0,0);
INSERT INTO "contents" VALUES(24,0,1,'sha256:ddc1aab06d757b564edd8f8b3d2bd83ffaa36c156f2249fc2cf95300f7c4942f','ship on friday.','Ship on Friday.',7,0,0);
INSERT INTO "contents" VALUES(25,0,1,'sha256:27474f53868fd03738ea87ebac1bdef54453d95527b0c95b9c7bda025ca3d2bb','ship on monday.','Ship on Monday.',7,0,0);
INSERT INTO "contents" VALUES(26,1,1,'sha256:c6a98bbf2161712ca29f35eea21c1fade1c2cbbf0a984f0a57b104a349299bfa','version 2.1','Version 2.1',7,0,0);
INSERT INTO "contents" VALUES(27,0,1,'sha256:7e40e2c27026a10867c3ac60e0a53316762173d9e74b82ae645f694f7ef5791e','thé, no milk.','Thé, no milk.',2,0,0);
INSERT INTO "contents" VALUES(28,0,1,'sha256:10b86beba1437c793a1b3be6d91e6465bbb2abe40946112e0bf4b351d9855692','obsolete.','Obsolete.',7,0,0);
INSERT INTO "contents" VALUES(29,0,1,'sha256:ce3477a7f6d60e47d836049f6676d0989e5f330dab58323f52edcceae060c3da','tag, then push.','Tag, then push.',5,0,0);
INSERT INTO "contents" VALUES(30,0,0,'sha256:20f384264aeb02df4af9438c031710baf8d1ce249873074656cae726132e8366',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":26,"version":{"of":8,"number":1},"scope":"conversation","path":"notes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,1,0);
INSERT INTO "contents" VALUES(31,0,0,'sha256:dcc0b8ae979643d00e3365fe731c9788eaf5512250d374d4ed23b5a4bbb7c8f3',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"max_output_tokens":4000,"provider_options":{"temperature":0.50},"route":{"model":"lab/large","credential":"LAB_KEY","reasoning_enabled":true,"reasoning_effort":"high","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large","effort":"high","reasoning":true}}',5,1,0);
INSERT INTO "contents" VALUES(32,1,1,'sha256:51afaf47717ad8a7802cc9a9472fccc899ec51446598b059ee76075e4dcd51fc','version 2.1: tests pass','Version 2.1: tests pass',7,0,0);
INSERT INTO "contents" VALUES(33,0,0,'sha256:4ff2202a9b941d8879b423e51537b585c2999c915f08182071fe3755517dada4',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":32,"version":{"of":8,"number":2},"scope":"conversation","path":"notes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read"}]}',5,1,0);
INSERT INTO "contents" VALUES(34,0,0,'sha256:8759a396ef673ad00702e9f50127bee2bac4e22f26670513041953c998ad5173',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large","streak":1}}',5,0,0);
INSERT INTO "contents" VALUES(35,0,0,'sha256:028f7128c9455e89ec3f6806bd03168b5d10f108a22a1b92a7c14afd6a7c0e55',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":32,"version":{"of":8,"number":2},"scope":"conversation","path":"notes.md"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,1,0);
INSERT INTO "contents" VALUES(36,0,0,'sha256:21500dc36922edb60fddf7009e57ab2e7c24a9a917ab07ba1312e4cc69de5161',NULL,'{"selection":{"source":"default","model":"lab/spare","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"lab/spare"}}',5,0,0);
INSERT INTO "contents" VALUES(37,0,0,'sha256:3947ffbfd7825f38ed95255b0a5d0d1c8973d36cb6227787d0d94e3f2c787e29',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"type":"function","function":{"name":"delegate_task","description":"Hand a self-contained task to a copy of yourself, which works on it in a conversation of its own.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The copy sees nothing of this conversation."},"model":{"type":"string","description":"The model to use, as provider/model. Leave it out to use yours."},"wait":{"type":"boolean","description":"If true, the answer is this call''s result. Otherwise it arrives later, as a message."},"tools":{"type":"array","description":"The names of those of your tools that the copy may use. Leave it out to allow all.","items":{"type":"string"}}},"required":["prompt"]}}},{"type":"function","function":{"name":"memory_grep","description":"Find the lines of memory documents that match a pattern.","parameters":{"type":"object","properties":{"pattern":{"type":"string","description":"A regular expression, in RE2 syntax."},"path":{"type":"string","description":"A root, or a root and a folder, to keep to: agent/notes. Leave it out for all."},"ignore_case":{"type":"boolean","description":"Whether to match in any letter case."},"limit":{"type":"integer","description":"The most lines to return.","minimum":1}},"required":["pattern"]}}},{"type":"function","function":{"name":"memory_write","description":"Create a memory document, or replace all of one.","parameters":{"type":"object","properties":{"path":{"type":"string","description":"The document''s root (conversation, workspace, agent or speaker), a slash, and its path there: agent/notes.md."},"content":{"type":"string","description":"The document''s whole text."}},"required":["path","content"]}}},{"type":"function","function":{"name":"read","description":"Read a file.","parameters":{"type":"object"}},"route":{"kind":"runner","runner_executor_public_id":"01a2e28d-1109-7264-af3e-6791fe2f482c","tool_name":"read"},"defer_loading":true}]',5,0,0);
INSERT INTO "contents" VALUES(38,0,0,'sha256:d82d1fc255fb795371fba171738dfddefd3883f509d6102da64c39314cafbd81',NULL,'{"default_runner_executor_public_id":"01a2e28d-1109-7264-af3e-6791fe2f482c","executors":[{"runner_executor_public_id":"01a2e28d-1109-7264-af3e-6791fe2f482c","display_name":"runner","environment":{"os":"linux"}}],"runner_candidates":[{"runner_executor_public_id":"01a2e28d-1109-7264-af3e-6791fe2f482c","display_name":"runner","environment":{"os":"linux"}}]}',5,0,0);
INSERT INTO "contents" VALUES(39,0,0,'sha256:052bf2055cf9679f4269ea40f0aefc4afc0791daaaf3cf129398404061203ec4',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,1,0);
INSERT INTO "contents" VALUES(40,0,0,'sha256:949a504e28a991c85c6de752c24487d1b6af56ba55fc25fdad304ad11c89dacc',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"lab/large","next":1,"spent":["lab/large"]}}',5,0,0);
INSERT INTO "contents" VALUES(41,0,0,'sha256:1c7266e7e67add7ac5c80b2642c21aef875d6fdd427a3fa24292fc95f4513c25',NULL,'{"selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',5,0,0);
INSERT INTO "contents" VALUES(43,0,0,'sha256:8aac882bfecb9d36d016fc39922f98721562c34ab3e277732ecf11e9efa7d8bd',NULL,'{"entries":[{"content":16,"role":"system","slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,1,0);
INSERT INTO "contents" VALUES(44,0,0,'sha256:5f520f00daa5a09d57841e17ec2cf2a7eb9bad406c50332961a3e29870d9593c',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',5,0,0);
INSERT INTO "contents" VALUES(45,0,0,'sha256:eafe8a1c2cf0f189ebf9177f6015735ecd1b4b7a63ab1fccb54d6d671f134302',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":"raw","prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5,1,0);
INSERT INTO "contents" VALUES(46,0,0,'sha256:6c52e575a3cc6a08eb4a4c02027da0a351a5f16343be1c7941923cab66d04bf1',NULL,'{"entries":[],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,0,0);
INSERT INTO "contents" VALUES(47,0,0,'sha256:4183cce4dbc2b0b0a72c17582d57167b5436e66758e779bf9eaffbf186113d5d',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":"assembly","prompt_template":{"variables":{"tone":"brief"},"blocks":[{"type":"slot","slot":"persona"},{"type":"history"},{"type":"inline","role":"developer","text":"Be {{tone}}."},{"type":"input"}]},"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[]}',5,1,0);
INSERT INTO "contents" VALUES(48,0,0,'sha256:e300cad4c445711bc5f9497717400b713935ecd4c55ab49399b9006a815c5c90',NULL,'{"entries":[{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,0,0);
INSERT INTO "contents" VALUES(49,0,0,'sha256:91e31acea61b7366a791f33cab1ae0d1444f9d4ef6b780f9306547b9cd60862b',NULL,'{"entries":[{"content":10,"role":"developer","version":{"of":2,"number":1},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"}],"bindings":[],"summarizer":{"content":11,"role":"system","version":{"of":3,"number":1}}}',6,0,0);
INSERT INTO "contents" VALUES(50,0,0,'sha256:6f7c3d73d6675171097a64d9660ba05ad265c8e0c9ffbb0d06b4591f89915e3f',NULL,'{"selection":{"source":"default","model":"lab/small","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/small","credential":"LAB_KEY","context_window":1000},"progress":{"identity":"lab/small"}}',6,0,0);
INSERT INTO "contents" VALUES(51,0,0,'sha256:38855ad58196a6f04dbccf89d6e7af1b6dfe6f097d6501c4fb903aff0a791d0a',NULL,'{"entries":[{"content":11,"role":"system","version":{"of":3,"number":1},"slot":"summarizer"}],"bindings":[]}',6,0,0);
INSERT INTO "contents" VALUES(52,0,0,'sha256:5f520f00daa5a09d57841e17ec2cf2a7eb9bad406c50332961a3e29870d9593c',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large"}}',6,0,0);
INSERT INTO "contents" VALUES(53,0,0,'sha256:87a353b33ce355eab63a1864b90f7f65aff27a8eef6c976ee80b7e740bb71973',NULL,'{"selection":{"source":"default","model":"mart/thinker","constraint":"any","alternatives":[]},"fallback_models":["gone/m","lab/spare"],"provider_options":{"top_k":5},"route":{"model":"mart/thinker","credential":"MART_KEY","context_window":200000,"max_input_tokens":150000,"format":"anthropic_messages","base_url":"https://models.example/v1","prices":[{"input":2,"output":10,"cache_read":0.5}]},"progress":{"identity":"mart/thinker"}}',5,1,0);
INSERT INTO "contents" VALUES(54,0,0,'sha256:5608f8934406b8a3ad47d76e53cf27192231e548d88b89a36bb52404da1bac4f',NULL,'{"selection":{"source":"default","model":"mart/thinker","constraint":"any","alternatives":[]},"fallback_models":["gone/m","lab/spare"],"provider_options":{"top_k":5},"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"mart/thinker","next":2,"spent":["mart/thinker"]}}',5,1,0);
INSERT INTO "contents" VALUES(55,0,0,'sha256:b2db961313f63dca411fd968a9a3ab6e17dacb6a3bb9f8599f66d3af1d2181e5',NULL,'"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="',5,1,0);
INSERT INTO "contents" VALUES(56,0,0,'sha256:0d655e8279885cf442e4024060dc4f1a39f1966638457bcd629cda52c84d6023',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"name":"files.read","parameters":{"anyOf":[{"type":"object","properties":{"path":{"type":"string"}}}]}},{"provider":"anthropic","type":"web_search_20250305","name":"web_search"}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"anthropic/claude-opus-5-5","fallback_models":[]}',5,1,0);
INSERT INTO "contents" VALUES(57,0,0,'sha256:54bef6f24e6cb26c2076914561f6d0b69df5ddadde82eb10dbcea4380467046d',NULL,'{"entries":[{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,1,0);
INSERT INTO "contents" VALUES(58,0,0,'sha256:a4807f3212bd0386252d8a7114b0d1fd4c4ba691be12b96ba0ed381792435765',NULL,'{"selection":{"source":"default","model":"anthropic/claude-opus-5-5","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"anthropic/claude-opus-5-5","credential":"ANTHROPIC_API_KEY","context_window":200000,"format":"anthropic_messages","input_modalities":["text","image"]},"progress":{"identity":"anthropic/claude-opus-5-5"}}',5,0,0);
INSERT INTO "contents" VALUES(59,0,0,'sha256:313105e7e8c95e5106fa902d8e38aba6398e0f792b1fe52d93b8bdaa0bd1119c',NULL,'{"selection":{"source":"default","model":"google/gemini-3-pro","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"google/gemini-3-pro","credential":"KEY","context_window":200000},"progress":{"identity":"google/gemini-3-pro"}}',5,0,0);
INSERT INTO "contents" VALUES(60,0,0,'sha256:dc09d5262e956bc33e111154f3dee7f9296ea8f66e19df359b58e2ef91861eae',NULL,'{"selection":{"source":"default","model":"deepseek/deepseek-v4","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"deepseek/deepseek-v4","credential":"KEY","context_window":200000},"progress":{"identity":"deepseek/deepseek-v4"}}',5,0,0);
INSERT INTO "contents" VALUES(61,0,0,'sha256:1d211fbcce57dccb11bf54bdbf8b61425516915d13530356509f41b6c3c7dc18',NULL,'{"selection":{"source":"default","model":"mistral/mistral-large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"mistral/mistral-large","credential":"KEY","context_window":200000},"progress":{"identity":"mistral/mistral-large"}}',5,0,0);
INSERT INTO "contents" VALUES(62,0,0,'sha256:a56fb28be3a3c312a7b4d07f430d36f02377943acc9c10d88103c1c333e1a558',NULL,'{"selection":{"source":"default","model":"openrouter/anthropic/claude-opus-4.5","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"openrouter/anthropic/claude-opus-4.5","credential":"KEY","context_window":200000},"progress":{"identity":"openrouter/anthropic/claude-opus-4.5"}}',5,0,0);
INSERT INTO "contents" VALUES(63,0,0,'sha256:42384d624c46a5e21e987753801760d0bc3d7689f65c59caeef682cb18ff96c9',NULL,'{"selection":{"source":"default","model":"openai/gpt-5","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"openai/gpt-5","credential":"KEY","context_window":200000},"progress":{"identity":"openai/gpt-5"}}',5,0,0);
INSERT INTO "contents" VALUES(64,0,0,'sha256:c045ca9a4542a396b29847d4d63ded98cab1be787efd147d49e76f698ae94fed',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read"},{"scope":"agent","access":"read"},{"scope":"speaker","access":"read_write"}]}',5,0,0);
INSERT INTO "contents" VALUES(65,13,1,'sha256:972946f9bf3c5e03890c995df2e01345ebd8c50e307fbdbc9ef9dc19868262c7','called ann.','Called ann.',5,0,0);
INSERT INTO "contents" VALUES(66,15,1,NULL,NULL,NULL,5,0,0);
INSERT INTO "contents" VALUES(67,0,0,'sha256:5f79a89cfa3f136d63b7e826a7dd7853a9a5a2e47001bab6580042b121059ebc',NULL,'{"entries":[{"content":6,"role":"system","version":{"of":1,"number":1},"slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,1,0);
INSERT INTO "contents" VALUES(68,0,0,'sha256:5d2e7bd7f454e149bdb2ceea9b33a4434410339517dcdc308cf453c6d5fa2ced',NULL,'{"tool_definitions":[],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":null,"approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":[],"model_options":{"lab":{"max_output_tokens":300,"provider_options":{"temperature":0.2}}}}',5,1,0);
INSERT INTO "contents" VALUES(69,0,0,'sha256:52d1f6ba9d29439c74d33abf8f2a23795829bdb552b43d4539d788f74daaacd8',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"declared":{"lab/large":{"max_output_tokens":300,"provider_options":{"temperature":0.2}}},"progress":{"identity":"lab/large"}}',5,1,0);
INSERT INTO "contents" VALUES(70,0,0,'sha256:f6f3ce718145cce2acdde8a46315131709e08f54b37d1cd135c3a8c5e96e3b81',NULL,'{"entries":[{"content":8,"role":"system","version":{"of":1,"number":2},"slot":"system_prompt"}],"bindings":[]}',5,0,0);
INSERT INTO "contents" VALUES(71,0,0,'sha256:bb54cdde251594833e161ea70d3af9c40ac6d3fa30ad42f69d8ce8c8ed1d07a8',NULL,'{"selection":{"source":"explicit","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","format":"openai_chat"},"progress":{"identity":""}}',5,0,0);
INSERT INTO "contents" VALUES(72,0,0,'sha256:bf1aa4518566d84e1d533ba494fa67abebb8815731918bb82b7bb0d243c2146c',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":["nexus.conversation.spawn","nexus.conversation.send","nexus.conversation.status","nexus.conversation.cancel"],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"rules","approval_rules":[{"tool":"bash","verdict":"deny","path":"command","match":"rm *","reason":"Nothing is deleted here."},{"tool":"bash","verdict":"ask","path":"command","match":"git push*"},{"tool":"*","verdict":"allow"}],"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/large","fallback_models":["lab/spare"],"delegation_catalog":[{"name":"auditor","description":"Audits a folder.","model_mode":"default","declaration":{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/spare","fallback_models":[],"system_prompt":{"content":"Audit for {{user}}.","role":"system"}}}]}',5,1,0);
INSERT INTO "contents" VALUES(73,0,0,'sha256:d851b8b8c4e58b63a898ae3d07d52724cc39e49ed48af5e2e5052925de6ba38f',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}},{"type":"function","function":{"name":"session_cancel","description":"Stop what runs and waits in a conversation below this one. You can still send to it.","parameters":{"type":"object","properties":{"to":{"type":"string","description":"A child''s label, or the id of a conversation below this one."}},"required":["to"]}}},{"type":"function","function":{"name":"session_send","description":"Send a message to a conversation. A child''s answer comes back as a message. To be woken later, send a timed one to yourself.","parameters":{"type":"object","properties":{"to":{"type":"string","description":"A child''s label, \"self\", \"parent\", or the id of one of those or of a conversation further below."},"message":{"type":"string","description":"The message."},"steer":{"type":"boolean","description":"If true, it joins the turn that is running there, and does not wait for that to end."},"deliver_in":{"type":"integer","description":"Deliver it after this many seconds.","minimum":1},"deliver_at":{"type":"string","description":"Deliver it at this time, with its offset: 2030-01-31T09:00:00+01:00."}},"required":["to","message"]}}},{"type":"function","function":{"name":"session_spawn","description":"Open a child conversation and give it a task. It lasts, so you can send it more.\n\nA child must take one of these roles:\n- auditor: Audits a folder.","parameters":{"type":"object","properties":{"prompt":{"type":"string","description":"The task, with everything needed to do it. The child sees nothing of this conversation."},"agent":{"type":"string","description":"The name of one of your named agents, to answer in your place."},"declaration":{"type":"string","description":"The name of the role that the child takes."},"label":{"type":"string","description":"A short name by which to address the child later."},"wait":{"type":"boolean","description":"If true, the answer is in this call''s result. Otherwise it arrives later, as a message."},"model":{"type":"string","description":"The model to use, as provider/model."}},"required":["prompt"]}},"canonical":"nexus.conversation.spawn"},{"type":"function","function":{"name":"session_status","description":"Say whether a conversation is running or idle, and what waits there.","parameters":{"type":"object","properties":{"to":{"type":"string","description":"A child''s label, \"self\", \"parent\", or the id of one of those or of a conversation further below."}},"required":["to"]}}}]',5,1,0);
INSERT INTO "contents" VALUES(74,0,0,'sha256:829392335b7c8b30057eb55b134e5c6a47514a434a19af1b402b65cf385a503d',NULL,'{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/spare","fallback_models":[],"delegation_catalog":[{"name":"auditor","description":"Audits a folder.","model_mode":"default","declaration":{"tool_definitions":[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}],"kernel_tools":[],"runner_executor_public_ids":[],"runner_tool_names":null,"approval_mode":"bypass","approval_rules":null,"prompt_mechanism":null,"prompt_template":null,"memory_context_limit":null,"conversation_reach":null,"compaction_policy":null,"lifecycle_hooks":null,"default_model":"lab/spare","fallback_models":[],"system_prompt":{"content":"Audit for {{user}}.","role":"system"}}}]}',5,1,0);
INSERT INTO "contents" VALUES(75,0,1,'sha256:c04366d7659b4d5b154c99129e48118837b2b2217ea3039943dd057433ff0ef4','audit for {{user}}.','Audit for {{user}}.',5,1,0);
INSERT INTO "contents" VALUES(76,0,0,'sha256:447c5dc49b76e538594e3bd5617fb46000a9d9a3dcc64cec42b46c973d536110',NULL,'{"senders":[{"approval_mode":"rules","approval_rules":[{"tool":"bash","verdict":"deny","path":"command","match":"rm *","reason":"Nothing is deleted here."},{"tool":"bash","verdict":"ask","path":"command","match":"git push*"},{"tool":"*","verdict":"allow"}]}]}',5,1,0);
INSERT INTO "contents" VALUES(77,0,0,'sha256:50786ae889691d6ae52fda3d1a87f32a391d917f49df9c2461ce34f5a039e115',NULL,'[{"type":"function","function":{"name":"bash","description":"Run a command.","parameters":{"type":"object","properties":{"command":{"type":"string"},"timeout":{"type":"number","maximum":1.50e2}}}}}]',5,1,0);
INSERT INTO "contents" VALUES(78,0,0,'sha256:53a97e814d1c48a6fdb987b9f1fabcc7e3f0a1bb44ef8da92384c34bf5311219',NULL,'{"entries":[{"content":75,"role":"system","slot":"system_prompt"},{"content":17,"role":"system","version":{"of":5,"number":1},"slot":"character"},{"content":23,"role":"system","version":{"of":6,"number":2},"slot":"persona"},{"content":27,"version":{"of":9,"number":1},"scope":"speaker","path":"tastes.md"},{"content":25,"version":{"of":7,"number":2},"scope":"workspace","path":"plan.md"}],"bindings":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}]}',5,1,0);
INSERT INTO "contents" VALUES(79,0,0,'sha256:4ae40f72d2b31f4570b93455d0721246bb2bd720deaf6b1e1c297a47032d252e',NULL,'{"selection":{"source":"default","model":"lab/spare","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/spare","credential":"LAB_KEY","context_window":100000},"progress":{"identity":"lab/spare"}}',5,0,0);
INSERT INTO "contents" VALUES(80,0,0,'sha256:34a4e7d3c1eb7f5a05ab90f52e3cadf2a5d13891a0d13dbe06e8b9080835aa10',NULL,'{"selection":{"source":"default","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","reasoning_enabled":true,"reasoning_effort":"low","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large","effort":"low","reasoning":true}}',5,0,0);
INSERT INTO "contents" VALUES(81,0,0,'sha256:336b4150bd67e531536e2b126fbb5a34cf8b5e1f9af907edfca1b15ea73c7a68',NULL,'{"selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[],"route":{"model":"lab/large","credential":"LAB_KEY","reasoning_enabled":true,"reasoning_effort":"low","context_window":200000,"max_output_tokens":8000,"reasoning_efforts":["low","high"]},"progress":{"identity":"lab/large","effort":"low","reasoning":true}}',5,0,0);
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
INSERT INTO "conversations" VALUES(1,'01a2e28d-1118-74c9-b79d-8ad8c39d7632',2,5,0,0,0,'Release',1799097225496314,7,'',0,NULL,1799097225496314,0,'',0,'',0);
INSERT INTO "conversations" VALUES(2,'01a2e28d-1119-743a-952f-cc9599319e1c',2,5,0,0,0,'Redacted',1799097225497277,7,'',0,NULL,1799097225497277,0,'',0,'',0);
INSERT INTO "conversations" VALUES(3,'01a2e28d-1161-7e22-b29f-b56758aec3ae',2,5,0,0,0,'Fallback',1799097225569926,7,'',0,NULL,1799097225569926,0,'',0,'',0);
INSERT INTO "conversations" VALUES(4,'01a2e28d-116f-7aaf-bde2-b7d1e8c4480b',2,5,0,0,0,'Delegation',1799097225583700,7,'',0,NULL,1799097225583700,0,'',0,'',0);
INSERT INTO "conversations" VALUES(5,'01a2e28d-1172-79b2-9ef0-a0f5253f3d4d',2,5,4,4,1,NULL,1799097225586635,7,'',0,NULL,NULL,0,'',0,'',0);
INSERT INTO "conversations" VALUES(6,'01a2e28d-117a-7b4d-a27f-43a26815e3f0',2,5,0,0,0,'Stop hook',1799097225594740,7,'',0,NULL,1799097225594740,0,'',0,'',0);
INSERT INTO "conversations" VALUES(7,'01a2e28d-1189-7df1-85c0-b2c9edc8a229',2,5,0,0,0,'Raw',1799097225609913,7,'',0,NULL,1799097225609913,0,'',0,'',0);
INSERT INTO "conversations" VALUES(8,'01a2e28d-1190-7830-95be-aa89aeedb90c',2,5,0,0,0,'Template',1799097225616537,7,'',0,NULL,1799097225616537,0,'',0,'',0);
INSERT INTO "conversations" VALUES(9,'01a2e28d-1193-7e76-9dc2-dcbf0e8a77a8',2,6,0,0,0,'Small window',1799097225619948,7,'',0,NULL,1799097225619948,0,'',0,'',0);
INSERT INTO "conversations" VALUES(10,'01a2e28d-11aa-7077-ab03-a5c314c0df1c',2,6,0,0,0,'Compaction',1799097225642030,7,'',0,NULL,1799097225642030,0,'',0,'',0);
INSERT INTO "conversations" VALUES(11,'01a2e28d-11b9-7ecb-96cd-222667120b4f',2,5,0,0,0,'Unread',1799097225657969,7,'',0,NULL,1799097225657969,0,'',0,'',0);
INSERT INTO "conversations" VALUES(12,'01a2e28d-11c7-76e1-befe-e5eac0286bea',2,5,0,0,0,'Pictures',1799097225671451,7,'',0,NULL,1799097225671451,0,'',0,'',0);
INSERT INTO "conversations" VALUES(13,'01a2e28d-11df-78a9-b16c-5c02f547580e',5,5,0,0,0,NULL,1799097225695567,5,'ann',0,NULL,NULL,0,'',0,'',0);
INSERT INTO "conversations" VALUES(14,'01a2e28d-11df-7a0b-b308-465f83826984',5,5,0,0,0,NULL,1799097225695658,7,'',13,NULL,1799097225695658,0,'',0,'',0);
INSERT INTO "conversations" VALUES(15,'01a2e28d-11e5-7510-83c9-7ec50a6b2018',5,5,0,0,0,NULL,1799097225701331,5,'',0,1799097225715165,NULL,18,'',0,'',0);
INSERT INTO "conversations" VALUES(16,'01a2e28d-11e5-759a-88a6-bd9bd6ed8043',5,5,0,0,0,NULL,1799097225701367,7,'',15,1799097225706303,NULL,16,'',0,'',0);
INSERT INTO "conversations" VALUES(17,'01a2e28d-11fd-720c-8fdc-af095242aa2f',2,5,0,0,0,'Leak',1799097225725134,7,'',0,NULL,1799097225725134,19,'',0,'',0);
INSERT INTO "conversations" VALUES(18,'01a2e28d-1219-7081-8f1f-3d5b5a09771a',2,5,0,0,0,'Labelled',1799097225753033,7,'',0,NULL,1799097225753033,0,'',0,'',0);
INSERT INTO "conversations" VALUES(19,'01a2e28d-121d-706b-a244-063142458628',2,5,0,0,0,'Tuned',1799097225757027,7,'',0,NULL,1799097225757027,0,'',0,'',0);
INSERT INTO "conversations" VALUES(20,'01a2e28d-1221-77a5-b5eb-e18a67aee1a6',5,5,0,0,0,NULL,1799097225761501,2,'',0,NULL,1799097225761501,0,'',1,'ticket-1',0);
INSERT INTO "conversations" VALUES(21,'01a2e28d-1223-7452-aa8d-b846714fde70',2,5,0,0,0,'Steered',1799097225763283,7,'',0,NULL,1799097225763283,0,'',0,'',0);
INSERT INTO "conversations" VALUES(22,'01a2e28d-1231-7319-9741-26608620f115',2,5,0,0,0,'Roles',1799097225777203,7,'',0,NULL,1799097225777203,0,'',0,'',0);
INSERT INTO "conversations" VALUES(23,'01a2e28d-1235-71a5-8306-66e41e4b50f5',2,5,22,22,1,'audit',1799097225781108,7,'',0,NULL,NULL,0,'',0,'',0);
INSERT INTO "conversations" VALUES(24,'01a2e28d-1240-7af0-a975-36b65b9e3994',2,5,0,0,0,'Scheduled',1799097225792716,7,'',0,NULL,1799097225792716,0,'',0,'',0);
INSERT INTO "conversations" VALUES(25,'01a2e28d-1246-7b11-acfe-03f5a492b805',2,5,24,24,1,NULL,1799097225798725,7,'',0,NULL,1799097225798725,0,'',0,'',2);
INSERT INTO "conversations" VALUES(26,'01a2e28d-124c-7438-b8de-1b3727331b71',2,5,0,0,0,'Leased',1799097225804277,7,'',0,NULL,1799097225804277,0,'',0,'',0);
INSERT INTO "conversations" VALUES(27,'01a2e28d-124e-78de-9d99-fd84afe606a4',2,5,0,0,0,'Open',1799097225806581,7,'',0,NULL,1799097225806581,0,'',0,'',0);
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
INSERT INTO "documents" VALUES(12,13,'','name.md',1,1,5);
INSERT INTO "documents" VALUES(13,15,'','[redacted] 13',1,0,5);
CREATE TABLE "epochs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "number" integer NOT NULL
);
INSERT INTO "epochs" VALUES(1,20);
CREATE TABLE "exchange_logs" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "idempotency_key" text NULL,
  "packed" text NOT NULL,
  CONSTRAINT "exchange_logs_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
INSERT INTO "exchange_logs" VALUES(1,33,5,'r1','lI7LasMwEEX3/Yy7FsUxNCHa9CO66EIIozqTWNTWCM14EYT+vbj0Bekmqxnmcc51FWcuS1BYcKYU4jBOQWGw8IlmWMyhXAgGokFXgX3qOgM6RRVY5zrTmc4btz98Nt6gkGROQsPbVUlg+2budvQ3jv3BG7eV/yW73bH5h3oDXEgkXLYLV1F4JlisQgUGIyeltGV6paATlWc032qrGCeO49fPOaYo01AoCCdYiHL+5cLWP5yXNaXrI1rzBuv3Ohdesg7K75QE9riJlzyTRk4/0761jwAAAP//');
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
INSERT INTO "executions" VALUES(1,2,1,5,0,22,'completed',1,1,4,1799097225508812,1799097225516261,NULL,NULL,'',NULL,NULL,NULL,'I do.',1,0,1,'',0,NULL,'','{"rounds":{"tokens":23}}','{"tokens":40}',0,'20822 2 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(2,1,1,5,0,31,'completed',3,8,12,1799097225529715,1799097225544739,NULL,NULL,'',NULL,NULL,NULL,'La version 2.1 est prête ✓',2,0,1,'',0,NULL,'','{"rounds":{"tokens":295}}','{"tokens":345,"lead_tokens":9,"lead_digest":"sha256:1f160fcb809d1caa204046f5840637d2c9e3563f0c6b2391f806dc703e358185"}',0,'20822 2 0 2 2 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(3,1,2,5,0,34,'failed',1,1,4,1799097225545726,1799097225551782,NULL,NULL,'',NULL,'blocked',NULL,NULL,3,1,0,'',0,NULL,'','{"rounds":{"tokens":26}}','{"tokens":60}',0,'20822 2 1 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(4,1,3,5,0,22,'canceled',2,2,5,1799097225553169,1799097225559413,NULL,NULL,'',NULL,NULL,NULL,NULL,4,0,0,'',0,NULL,'','{"rounds":{"tokens":61}}','{"tokens":97}',0,'20822 2 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(5,1,4,5,0,22,'completed',0,0,1,1799097225560465,1799097225561671,NULL,NULL,'',NULL,NULL,NULL,'It shipped.',5,0,1,'',0,NULL,'','','{"tokens":15}',0,'20822 2 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(6,1,4,5,5,36,'completed',1,1,4,1799097225563078,1799097225568765,NULL,NULL,'',NULL,NULL,NULL,'v2.1 shipped.',5,0,1,'',0,NULL,'','{"rounds":{"tokens":27}}','{"tokens":45}',0,'20822 2 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/spare');
INSERT INTO "executions" VALUES(7,3,1,5,0,40,'completed',2,2,9,1799097225572315,1799097225582692,NULL,NULL,'',NULL,NULL,NULL,'It is short.',6,2,1,'',0,NULL,'','{"rounds":{"tokens":54}}','{"tokens":86,"lead_tokens":16,"lead_digest":"sha256:a71e0be968b17aa7a947e621b1cba52caab7655c679cf4b8d0929703d18d9839"}',0,'20822 2 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/spare');
INSERT INTO "executions" VALUES(8,4,1,5,0,22,'completed',1,1,3,1799097225584685,1799097225593738,NULL,NULL,'',NULL,NULL,NULL,'There are seven.',7,0,1,'',0,NULL,'','{"rounds":{"tokens":36}}','{"tokens":53}',0,'20822 2 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(9,5,1,5,0,41,'completed',1,1,4,1799097225586456,1799097225592342,NULL,NULL,'',NULL,NULL,NULL,'Seven.',8,0,1,'',0,NULL,'','{"rounds":{"tokens":27}}','{"tokens":41}',0,'20822 2 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(10,6,1,5,0,44,'completed',2,4,12,1799097225595884,1799097225608675,NULL,NULL,'',NULL,NULL,NULL,'Yes: the audit has no findings.',9,0,2,'',0,NULL,'','{"rounds":{"tokens":63},"sent_back":true}','{"tokens":83}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(11,7,1,5,0,44,'completed',1,1,4,1799097225610913,1799097225615582,NULL,NULL,'',NULL,NULL,NULL,'Δώδεκα.',10,0,1,'',0,NULL,'','{"rounds":{"tokens":25}}','{"tokens":41}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(12,8,1,5,0,44,'completed',0,0,1,1799097225617614,1799097225618908,NULL,NULL,'',NULL,NULL,NULL,'Welcome!',11,0,1,'',0,NULL,'','','{"tokens":14}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(13,9,1,6,0,50,'completed',5,5,16,1799097225620879,1799097225640810,NULL,NULL,'',NULL,NULL,NULL,'Nothing in them.',12,0,1,'',0,NULL,'','{"trim":{"kept":4,"whole":5,"cut":{"bytes":678},"fresh":6},"rounds":{"tokens":436}}','{"tokens":452}',0,'20822 1 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/small');
INSERT INTO "executions" VALUES(14,10,1,6,0,50,'completed',0,0,1,1799097225643589,1799097225644750,NULL,NULL,'',NULL,NULL,NULL,'Noted 0.',13,0,1,'',0,NULL,'','','{"tokens":177}',0,'20822 1 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/small');
INSERT INTO "executions" VALUES(15,10,2,6,0,50,'completed',0,0,1,1799097225645475,1799097225646425,NULL,NULL,'',NULL,NULL,NULL,'Noted 1.',14,0,1,'',0,NULL,'','','{"tokens":177}',0,'20822 1 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/small');
INSERT INTO "executions" VALUES(16,10,3,6,0,52,'completed',0,0,1,1799097225647252,1799097225648947,NULL,NULL,'',NULL,NULL,NULL,'Parts were listed.',15,0,1,'',0,NULL,'','','',0,'20822 1 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(17,10,4,6,0,50,'completed',1,1,4,1799097225648947,1799097225653550,NULL,NULL,'',NULL,NULL,NULL,'Noted 2.',16,0,1,'',0,NULL,'','{"rounds":{"tokens":23}}','{"tokens":200}',0,'20822 1 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/small');
INSERT INTO "executions" VALUES(18,10,5,6,0,50,'completed',0,0,1,1799097225654287,1799097225655393,NULL,NULL,'',NULL,NULL,NULL,'Noted 3.',17,0,1,'',0,NULL,'','','{"tokens":177}',0,'20822 1 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/small');
INSERT INTO "executions" VALUES(19,11,1,5,0,54,'completed',1,1,5,1799097225658828,1799097225664965,NULL,NULL,'',NULL,NULL,NULL,'One fi',18,1,1,'',0,NULL,'{"model":"lab/spare","json":{"role":"assistant","content":"One fi"},"whole":true}','{"rounds":{"tokens":28},"reading":{"model":"lab/spare","counted":581,"reported":1100}}','{"tokens":41}',0,'20822 2 0 0 0 2100 -1 -1 102 -1 750 -1 
lab/spare');
INSERT INTO "executions" VALUES(20,12,1,5,0,58,'completed',2,2,5,1799097225672691,1799097225677764,NULL,NULL,'',NULL,NULL,NULL,'A dot.',19,0,1,'',0,NULL,'{"model":"anthropic/claude-opus-5-5","json":[{"type":"thinking","thinking":"Small.","signature":"czI="},{"type":"text","text":"A dot."}],"whole":true}','{"rounds":{"tokens":88,"files":[{"media_type":"image/png","bytes":67,"width":1,"height":1}]}}','{"tokens":120,"files":[{"media_type":"image/png","bytes":67,"width":1,"height":1},{"media_type":"image/png","bytes":67,"width":1,"height":1}]}',0,'20822 0 0 0 1 -1 -1 -1 -1 -1 750 -1 
anthropic/claude-opus-5-5');
INSERT INTO "executions" VALUES(21,12,2,5,0,58,'completed',0,0,1,1799097225678713,1799097225680060,NULL,NULL,'',NULL,NULL,NULL,'A dot too.',20,0,1,'',0,NULL,'','','{"tokens":15}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
anthropic/claude-opus-5-5');
INSERT INTO "executions" VALUES(22,12,3,5,0,59,'completed',0,0,1,1799097225680893,1799097225681901,NULL,NULL,'',NULL,NULL,NULL,'A dot too.',21,0,1,'',0,NULL,'','','{"tokens":15}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
google/gemini-3-pro');
INSERT INTO "executions" VALUES(23,12,4,5,0,60,'completed',0,0,1,1799097225682792,1799097225683790,NULL,NULL,'',NULL,NULL,NULL,'A dot too.',22,0,1,'',0,NULL,'','','{"tokens":15}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
deepseek/deepseek-v4');
INSERT INTO "executions" VALUES(24,12,5,5,0,61,'completed',0,0,1,1799097225684546,1799097225685471,NULL,NULL,'',NULL,NULL,NULL,'A dot too.',23,0,1,'',0,NULL,'','','{"tokens":15}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
mistral/mistral-large');
INSERT INTO "executions" VALUES(25,12,6,5,0,62,'completed',0,0,1,1799097225686210,1799097225687213,NULL,NULL,'',NULL,NULL,NULL,'A dot too.',24,0,1,'',0,NULL,'','','{"tokens":15}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
openrouter/anthropic/claude-opus-4.5');
INSERT INTO "executions" VALUES(26,12,7,5,0,63,'completed',0,0,1,1799097225687987,1799097225689648,NULL,NULL,'',NULL,NULL,NULL,'A dot too.',25,0,1,'',0,NULL,'','','{"tokens":15}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
openai/gpt-5');
INSERT INTO "executions" VALUES(27,14,1,5,0,22,'completed',1,1,2,1799097225696441,1799097225700205,NULL,NULL,'',NULL,NULL,NULL,'Hello.',26,0,1,'',0,NULL,'','{"rounds":{"tokens":42}}','{"tokens":56}',0,'20822 3 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(28,16,1,5,0,22,'completed',1,1,2,1799097225702196,1799097225704814,NULL,NULL,'',NULL,NULL,NULL,'[redacted]',27,0,1,'',0,NULL,'','{"rounds":{"tokens":42}}','{"tokens":56}',0,'20822 3 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(29,17,1,5,0,22,'completed',0,0,1,1799097225727015,1799097225729459,NULL,NULL,'',NULL,NULL,NULL,'Noted.',28,0,1,'',0,NULL,'','','{"tokens":26}',0,'20822 3 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(30,17,2,5,0,22,'completed',0,0,1,1799097225748610,1799097225750724,NULL,NULL,'',NULL,NULL,NULL,'Done.',29,0,1,'',0,NULL,'','','{"tokens":13}',0,'20822 3 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(31,18,1,5,0,44,'completed',0,0,1,1799097225754034,1799097225755228,NULL,NULL,'',NULL,NULL,NULL,'One of two.',30,0,1,'',0,NULL,'','','{"tokens":16}',0,'20822 1 0 0 0 -1 -1 -1 -1 -1 -1 -1 canary
lab/large');
INSERT INTO "executions" VALUES(32,19,1,5,0,69,'completed',0,0,1,1799097225758023,1799097225759317,NULL,NULL,'',NULL,NULL,NULL,'Calm.',31,0,1,'',0,NULL,'','','{"tokens":14}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(33,20,1,5,0,71,'completed',0,0,0,1799097225761665,1799097225761665,NULL,NULL,'sha256:9f46e28e1f9d2041f5cc4f23a68a492a268745c7aa43d15099f752cd7b0f245b',NULL,NULL,NULL,'Sunny.',32,1,1,'',0,NULL,'','','',0,'20822 2 0 0 0 9 -1 -1 2 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(34,21,1,5,0,22,'completed',2,2,7,1799097225764247,1799097225775126,NULL,NULL,'',NULL,NULL,NULL,'Built, without the docs.',33,0,1,'',0,NULL,'','{"rounds":{"tokens":56},"steered":true}','{"tokens":73}',0,'20822 4 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(35,22,1,5,0,22,'completed',2,3,4,1799097225778406,1799097225791782,NULL,NULL,'',NULL,NULL,NULL,'It has one file.',34,0,1,'',0,NULL,'','{"rounds":{"tokens":218}}','{"tokens":235}',0,'20822 0 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(36,23,1,5,0,79,'completed',1,2,4,1799097225780797,1799097225788238,NULL,NULL,'',NULL,NULL,NULL,'One file.',35,0,1,'',0,NULL,'','{"rounds":{"tokens":51}}','{"tokens":66}',0,'20822 0 0 1 0 -1 -1 -1 -1 -1 -1 -1 
lab/spare');
INSERT INTO "executions" VALUES(37,25,1,5,0,80,'completed',0,0,1,1799097225798685,1799097225800969,NULL,NULL,'',NULL,NULL,NULL,'A quiet week.',36,0,1,'',0,NULL,'','','{"tokens":17}',0,'20822 4 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(38,24,1,5,0,81,'completed',0,0,1,1799097225800969,1799097225803338,NULL,NULL,'',NULL,NULL,NULL,'Good.',37,0,1,'',0,NULL,'','','{"tokens":52}',0,'20822 4 0 0 0 -1 -1 -1 -1 -1 -1 -1 
lab/large');
INSERT INTO "executions" VALUES(39,26,1,5,0,22,'running',0,0,0,1799097225805366,NULL,1799100825805366,NULL,'',NULL,NULL,NULL,NULL,38,0,0,'JVCOGPWXVDMLCJYKSFQHVGSKOW',120,1799097345805366,'','','',0,'');
INSERT INTO "executions" VALUES(40,27,1,5,0,22,'running',1,1,3,1799097225807549,NULL,1799100825812387,NULL,'',NULL,NULL,NULL,NULL,39,0,0,'',0,NULL,'','{"rounds":{"tokens":25}}','',0,'');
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
INSERT INTO "executors" VALUES(1,'01a2e28d-1104-77ab-9f44-5cb293b45edb','application','private','application',2,1,NULL,5,1799097225477681);
INSERT INTO "executors" VALUES(2,'01a2e28d-1107-7009-8c85-f6c84be8d67c','application','private','application',2,2,NULL,6,1799097225480237);
INSERT INTO "executors" VALUES(3,'01a2e28d-1109-7264-af3e-6791fe2f482c','runner','private','runner',2,3,NULL,2,1799097225482369);
INSERT INTO "executors" VALUES(4,'01a2e28d-110b-72c6-908e-b7cd9148296e','tool_provider','private','tool_provider',2,4,NULL,2,1799097225484053);
CREATE TABLE formats (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "formats" VALUES(1,0,1,'2027-01-04 21:13:45');
INSERT INTO "formats" VALUES(2,1,1,'2027-01-04 21:13:45');
INSERT INTO "formats" VALUES(3,2,1,'2027-01-04 21:13:45');
INSERT INTO "formats" VALUES(4,3,1,'2027-01-04 21:13:45');
CREATE TABLE "grants" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "member_id" integer NOT NULL,
  "agent_id" integer NOT NULL,
  "permissions" integer NOT NULL,
  "transferred" bool NOT NULL,
  CONSTRAINT "grants_owners_agent" FOREIGN KEY ("agent_id") REFERENCES "owners" ("id") ON DELETE NO ACTION
);
INSERT INTO "grants" VALUES(1,3,5,25,0);
CREATE TABLE "identities" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "human_id" integer NOT NULL,
  "email" text NULL,
  "issuer" text NOT NULL,
  "subject" text NOT NULL
);
INSERT INTO "identities" VALUES(1,9,'cy@example.com','','');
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
INSERT INTO "ingredients" VALUES(35,17,5,1,57);
INSERT INTO "ingredients" VALUES(36,23,6,2,57);
INSERT INTO "ingredients" VALUES(37,27,9,1,57);
INSERT INTO "ingredients" VALUES(38,25,7,2,57);
INSERT INTO "ingredients" VALUES(39,8,1,2,64);
INSERT INTO "ingredients" VALUES(40,17,5,1,64);
INSERT INTO "ingredients" VALUES(41,25,7,2,64);
INSERT INTO "ingredients" VALUES(42,6,1,1,67);
INSERT INTO "ingredients" VALUES(43,17,5,1,67);
INSERT INTO "ingredients" VALUES(44,23,6,2,67);
INSERT INTO "ingredients" VALUES(45,27,9,1,67);
INSERT INTO "ingredients" VALUES(46,25,7,2,67);
INSERT INTO "ingredients" VALUES(47,8,1,2,70);
INSERT INTO "ingredients" VALUES(48,75,0,0,78);
INSERT INTO "ingredients" VALUES(49,17,5,1,78);
INSERT INTO "ingredients" VALUES(50,23,6,2,78);
INSERT INTO "ingredients" VALUES(51,27,9,1,78);
INSERT INTO "ingredients" VALUES(52,25,7,2,78);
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
INSERT INTO "inputs" VALUES(1,2,'materialized',1,NULL,NULL,1799097225508812,NULL,NULL,'',0,'{}','Do you know my code?',2,0,NULL,0);
INSERT INTO "inputs" VALUES(2,2,'materialized',1,NULL,NULL,1799097225529715,NULL,NULL,'',0,'{"inline":[{"role":"developer","text":"The branch is main.","position":"lead"}],"choice":{"reasoning_enabled":true,"reasoning_effort":"high","max_output_tokens":4000,"provider_options":{"temperature":0.50}},"managed":true}','Prépare la version 2.1 — 準備して 🚀 <now> & "fast" ',1,0,NULL,0);
INSERT INTO "inputs" VALUES(3,3,'materialized',2,NULL,NULL,1799097225545726,NULL,NULL,'',0,'{}','And the notes?',1,0,NULL,0);
INSERT INTO "inputs" VALUES(4,2,'materialized',3,NULL,NULL,1799097225553169,NULL,NULL,'',0,'{}','Wait for the build.',1,0,NULL,0);
INSERT INTO "inputs" VALUES(5,2,'materialized',4,NULL,NULL,1799097225560465,NULL,NULL,'',0,'{}','Sum it up.',1,0,NULL,0);
INSERT INTO "inputs" VALUES(6,2,'materialized',1,NULL,NULL,1799097225572315,NULL,NULL,'',0,'{"runner_public_id":"01a2e28d-1109-7264-af3e-6791fe2f482c","managed":true}','Read the README.',3,0,NULL,0);
INSERT INTO "inputs" VALUES(7,2,'materialized',1,NULL,NULL,1799097225584685,NULL,NULL,'',1,'{}','Have the files counted.',4,0,NULL,0);
INSERT INTO "inputs" VALUES(8,2,'materialized',1,NULL,NULL,1799097225586456,NULL,NULL,'',0,'{"tool_names":["bash"],"approval_mode":"rules","choice":{"model":"lab/large","model_selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":["lab/spare"]},"snapshot":{"configuration":7,"texts":{"system_prompt":{"content":8,"role":"system","version":{"of":1,"number":2}}}},"source":"inherited","lineage":{"ancestor":7,"sender":8,"call":16,"memory_cap":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}],"sequence":2}}','Count the files.',5,0,NULL,0);
INSERT INTO "inputs" VALUES(9,2,'materialized',1,NULL,NULL,1799097225595884,NULL,NULL,'',0,'{"snapshot":{"configuration":14,"texts":{"system_prompt":{"content":16,"role":"system"}}},"source":"preset","preset":{"name":"reviewed","revision":2},"managed":true}','Is it safe?',6,0,NULL,0);
INSERT INTO "inputs" VALUES(10,2,'materialized',1,NULL,NULL,1799097225610913,NULL,NULL,'',0,'{"entries":[{"role":"user","parts":[{"type":"text","text":"Hello"}]},{"role":"assistant","parts":[{"type":"text","text":"Γεια"}]},{"role":"user","parts":[{"type":"text","text":"The time?"}]}],"instructions":"Answer in Greek.","snapshot":{"configuration":45},"source":"inline","managed":true}',NULL,7,0,NULL,0);
INSERT INTO "inputs" VALUES(11,2,'materialized',1,NULL,NULL,1799097225617614,NULL,NULL,'',0,'{"variables":[{"name":"tone","value":"warm"}],"snapshot":{"configuration":47},"source":"inline","managed":true}','Greet me.',8,0,NULL,0);
INSERT INTO "inputs" VALUES(12,2,'materialized',1,NULL,NULL,1799097225620879,NULL,NULL,'',0,'{}','Read the logs.',9,0,NULL,0);
INSERT INTO "inputs" VALUES(13,2,'materialized',1,NULL,NULL,1799097225643589,NULL,NULL,'',0,'{}','Part 0: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10,0,NULL,0);
INSERT INTO "inputs" VALUES(14,2,'materialized',2,NULL,NULL,1799097225645475,NULL,NULL,'',0,'{}','Part 1: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10,0,NULL,0);
INSERT INTO "inputs" VALUES(15,2,'materialized',4,NULL,NULL,1799097225647252,NULL,NULL,'',0,'{}','Part 2: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10,0,NULL,0);
INSERT INTO "inputs" VALUES(16,2,'materialized',5,NULL,NULL,1799097225654287,NULL,NULL,'',0,'{}','Part 3: x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x x',10,0,NULL,0);
INSERT INTO "inputs" VALUES(17,2,'materialized',1,NULL,NULL,1799097225658828,NULL,NULL,'',0,'{"choice":{"model":"mart/thinker","fallback_models":["gone/m","lab/spare"],"provider_options":{"top_k":5}},"managed":true}','Look around.',11,0,NULL,0);
INSERT INTO "inputs" VALUES(18,2,'materialized',1,NULL,NULL,1799097225672691,NULL,NULL,'',0,'{"files":[{"digest":"sha256:b2db961313f63dca411fd968a9a3ab6e17dacb6a3bb9f8599f66d3af1d2181e5","media_type":"image/png","name":"dot.png","bytes":67,"width":1,"height":1}],"attached_text":"<file>\nHi.\n</file>","snapshot":{"configuration":56},"source":"inline","managed":true}','What is this?',12,0,NULL,0);
INSERT INTO "inputs" VALUES(19,2,'materialized',2,NULL,NULL,1799097225678713,NULL,NULL,'',0,'{"choice":{"model":"anthropic/claude-opus-5-5"},"snapshot":{"configuration":56},"source":"inline","managed":true}','And you?',12,0,NULL,0);
INSERT INTO "inputs" VALUES(20,2,'materialized',3,NULL,NULL,1799097225680893,NULL,NULL,'',0,'{"choice":{"model":"google/gemini-3-pro"},"snapshot":{"configuration":56},"source":"inline","managed":true}','And you?',12,0,NULL,0);
INSERT INTO "inputs" VALUES(21,2,'materialized',4,NULL,NULL,1799097225682792,NULL,NULL,'',0,'{"choice":{"model":"deepseek/deepseek-v4"},"snapshot":{"configuration":56},"source":"inline","managed":true}','And you?',12,0,NULL,0);
INSERT INTO "inputs" VALUES(22,2,'materialized',5,NULL,NULL,1799097225684546,NULL,NULL,'',0,'{"choice":{"model":"mistral/mistral-large"},"snapshot":{"configuration":56},"source":"inline","managed":true}','And you?',12,0,NULL,0);
INSERT INTO "inputs" VALUES(23,2,'materialized',6,NULL,NULL,1799097225686210,NULL,NULL,'',0,'{"choice":{"model":"openrouter/anthropic/claude-opus-4.5"},"snapshot":{"configuration":56},"source":"inline","managed":true}','And you?',12,0,NULL,0);
INSERT INTO "inputs" VALUES(24,2,'materialized',7,NULL,NULL,1799097225687987,NULL,NULL,'',0,'{"choice":{"model":"openai/gpt-5"},"snapshot":{"configuration":56},"source":"inline","managed":true}','And you?',12,0,NULL,0);
INSERT INTO "inputs" VALUES(25,5,'materialized',1,NULL,NULL,1799097225696441,NULL,NULL,'',0,'{}','I am ann.',14,0,NULL,0);
INSERT INTO "inputs" VALUES(26,5,'materialized',1,NULL,NULL,1799097225702196,NULL,NULL,'',0,'{}','[redacted]',16,0,NULL,0);
INSERT INTO "inputs" VALUES(27,2,'materialized',1,NULL,NULL,1799097225727015,NULL,NULL,'',0,'{}','[redacted]',17,19,NULL,0);
INSERT INTO "inputs" VALUES(28,2,'materialized',2,NULL,NULL,1799097225748610,NULL,NULL,'',0,'{}','Forget it.',17,0,NULL,0);
INSERT INTO "inputs" VALUES(29,2,'materialized',1,NULL,NULL,1799097225754034,NULL,NULL,'',0,'{"metadata":{"plan":"free"},"label":"canary","managed":true}','Which am I?',18,0,NULL,0);
INSERT INTO "inputs" VALUES(30,2,'materialized',1,NULL,NULL,1799097225758023,NULL,NULL,'',0,'{"snapshot":{"configuration":68},"source":"inline","managed":true}','Be calm.',19,0,NULL,0);
INSERT INTO "inputs" VALUES(31,5,'materialized',1,NULL,NULL,1799097225761615,NULL,NULL,'',0,'{}','Weather?',20,0,NULL,0);
INSERT INTO "inputs" VALUES(32,2,'materialized',1,NULL,NULL,1799097225764247,NULL,NULL,'',0,'{}','Build it.',21,0,NULL,0);
INSERT INTO "inputs" VALUES(33,2,'steered',0,NULL,NULL,1799097225767162,NULL,NULL,'',0,'{"steer":true}','Skip the docs.',21,0,NULL,0);
INSERT INTO "inputs" VALUES(34,2,'materialized',1,NULL,NULL,1799097225778406,NULL,NULL,'',2,'{"snapshot":{"configuration":72},"source":"inline","managed":true}','Have it audited.',22,0,NULL,0);
INSERT INTO "inputs" VALUES(35,2,'materialized',1,NULL,NULL,1799097225780797,NULL,NULL,'',0,'{"snapshot":{"configuration":74,"texts":{"system_prompt":{"content":75,"role":"system"}}},"source":"role","lineage":{"ancestor":34,"sender":35,"call":36,"memory_cap":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}],"rules":76,"role_name":"auditor"}}','Audit the build.',23,0,NULL,0);
INSERT INTO "inputs" VALUES(36,2,'timed',0,NULL,NULL,1799097225790119,1799270025790119,NULL,'',0,'{"snapshot":{"configuration":72},"source":"inherited","managed":true,"lineage":{"ancestor":34,"sender":35,"memory_cap":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}],"rules":76}}','A message that you sent to yourself:

Audit again.',22,0,1799270025790119,0);
INSERT INTO "inputs" VALUES(37,2,'timed',0,NULL,NULL,1799097225794019,1799183625000000,NULL,'',0,'{}','Remind me of the audit.',24,0,1799183625000000,0);
INSERT INTO "inputs" VALUES(38,2,'materialized',1,NULL,NULL,1799097225798685,NULL,NULL,'',1,'{"tool_names":["bash"],"approval_mode":"rules","choice":{"model":"lab/large","reasoning_enabled":true,"reasoning_effort":"low","fallback_models":[]},"managed":true,"lineage":{"schedule":2}}','Sum up the week.',25,0,NULL,0);
INSERT INTO "inputs" VALUES(39,2,'materialized',1,NULL,NULL,1799097225800969,NULL,NULL,'',0,'{"tool_names":["bash"],"approval_mode":"rules","choice":{"model":"lab/large","reasoning_enabled":true,"reasoning_effort":"low","model_selection":{"source":"inherited","model":"lab/large","constraint":"any","alternatives":[]},"fallback_models":[]},"snapshot":{"configuration":7,"texts":{"system_prompt":{"content":8,"role":"system","version":{"of":1,"number":2}}}},"source":"inherited","managed":true,"lineage":{"ancestor":38,"sender":37,"memory_cap":[{"scope":"conversation","access":"read_write"},{"scope":"workspace","access":"read_write"},{"scope":"agent","access":"read_write"},{"scope":"speaker","access":"read_write"}],"sequence":4}}','The scheduled task "Weekly" in session 01a2e28d-1246-7b11-acfe-03f5a492b805 has finished. Its answer:

A quiet week.',24,0,NULL,0);
INSERT INTO "inputs" VALUES(40,2,'materialized',1,NULL,NULL,1799097225805366,NULL,NULL,'',0,'{}','Wait.',26,0,NULL,0);
INSERT INTO "inputs" VALUES(41,2,'materialized',1,NULL,NULL,1799097225807549,NULL,NULL,'',0,'{}','Check the disk.',27,0,NULL,0);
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
INSERT INTO "owners" VALUES(1,'01a2e28d-0f85-7a11-8f9f-3d61fef0c9d7','human','owner','private','owner','Owner','owner
owner',0,0,'','',0,NULL,0,0);
INSERT INTO "owners" VALUES(2,'01a2e28d-10fc-728a-a0b3-dd9eb8060b80','human','member','private','ada','Ada Lovelace','ada
ada lovelace',0,0,'','',0,NULL,3,0);
INSERT INTO "owners" VALUES(3,'01a2e28d-10fe-71e3-89a6-39223c7a9db9','human','admin','private','bob','Bob Ünal','bob
bob ünal',0,0,'','',0,NULL,0,1);
INSERT INTO "owners" VALUES(4,'01a2e28d-10ff-729c-b8e9-9d405345427f','human','member','private','eve','eve','eve
eve',0,0,'','',0,1799097225472407,0,0);
INSERT INTO "owners" VALUES(5,'01a2e28d-1101-7d3e-8f18-2bf723561eeb','agent','member','account_wide','wren','Wren','wren
wren',2,0,'','',0,NULL,4,0);
INSERT INTO "owners" VALUES(6,'01a2e28d-1102-7bc6-a5ef-0eb690ac3966','agent','member','private','jay','Jay Bird','jay
jay bird',2,0,'','',0,NULL,2,0);
INSERT INTO "owners" VALUES(7,'01a2e28d-1103-7993-9beb-a0a7e227d75b','workspace','','account_wide',NULL,'Atelier','
atelier',2,2,'','',0,NULL,1,0);
INSERT INTO "owners" VALUES(8,'01a2e28d-1111-7230-98d8-1c0f6fbcb96a','agent','member','private','critic','critic','critic
critic',2,5,'critic','Reads drafts closely.',1,NULL,2,0);
INSERT INTO "owners" VALUES(9,'01a2e28d-11de-76b5-b833-9d19a36a28a7','human','member','private','cy','cy','cy
cy',0,0,'','',0,NULL,0,0);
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
INSERT INTO "preset_revisions" VALUES(1,1,'{"configuration":14,"texts":{"system_prompt":{"content":15,"role":"system"}}}',5,NULL,1799097225491761,1);
INSERT INTO "preset_revisions" VALUES(2,2,'{"configuration":14,"texts":{"system_prompt":{"content":16,"role":"system"}}}',5,NULL,1799097225492890,1);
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
INSERT INTO "providers" VALUES(3,'anthropic','{"name":"anthropic","enabled":true,"credential":"ANTHROPIC_API_KEY","format":"anthropic_messages","models":[{"name":"claude-opus-5-5","context_window":200000,"input_modalities":["text","image"]}]}');
INSERT INTO "providers" VALUES(4,'google','{"name":"google","enabled":true,"credential":"KEY","models":[{"name":"gemini-3-pro","context_window":200000}]}');
INSERT INTO "providers" VALUES(5,'deepseek','{"name":"deepseek","enabled":true,"credential":"KEY","models":[{"name":"deepseek-v4","context_window":200000}]}');
INSERT INTO "providers" VALUES(6,'mistral','{"name":"mistral","enabled":true,"credential":"KEY","models":[{"name":"mistral-large","context_window":200000}]}');
INSERT INTO "providers" VALUES(7,'openrouter','{"name":"openrouter","enabled":true,"credential":"KEY","models":[{"name":"anthropic/claude-opus-4.5","context_window":200000}]}');
INSERT INTO "providers" VALUES(8,'openai','{"name":"openai","enabled":true,"credential":"KEY","models":[{"name":"gpt-5","context_window":200000}]}');
CREATE TABLE "redactions" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "author_id" integer NOT NULL,
  "expected" integer NOT NULL,
  "count" integer NOT NULL,
  "started_at" datetime NOT NULL,
  "finished_at" datetime NULL
);
INSERT INTO "redactions" VALUES(1,2,1,1,1799097225736059,1799097225747223);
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
INSERT INTO "revisions" VALUES(1,5,1,1,5,1799097225485093,1,'
"default_model"

"defaultModel"
',5);
INSERT INTO "revisions" VALUES(2,5,2,2,5,1799097225486480,1,'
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
INSERT INTO "revisions" VALUES(3,6,1,1,6,1799097225487952,1,'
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
INSERT INTO "revisions" VALUES(4,8,1,1,5,1799097225489185,1,'
"default_model"

"defaultModel"
',12);
INSERT INTO "revisions" VALUES(5,8,2,2,5,1799097225490425,0,'',12);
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
INSERT INTO "rounds" VALUES(1,3,2,0,1,'lab/large','',1799097225551782,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"action":"give_up","failure":"blocked","attempts":[{"model":"lab/large","outcome":"blocked","at":"2027-01-04T21:13:45.551782Z"}]}');
INSERT INTO "rounds" VALUES(2,7,2,0,1,'lab/large','',1799097225577307,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"action":"retry","retry_after_ms":500,"attempts":[{"model":"lab/large","outcome":"transient","at":"2027-01-04T21:13:45.577307Z"}]}');
INSERT INTO "rounds" VALUES(3,7,3,0,2,'lab/large','',1799097225578190,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"action":"switch","attempts":[{"model":"lab/large","outcome":"unavailable","at":"2027-01-04T21:13:45.57819Z"}]}');
INSERT INTO "rounds" VALUES(4,19,1,1,0,'mart/thinker','sha256:5e0e7f1dbf72b805ee39df9af93dca01ff6547d12871e12a6671c6bcb4561e97',1799097225660789,1000,600,NULL,100,NULL,250,0.0021,'called_tools','');
INSERT INTO "rounds" VALUES(5,19,2,0,1,'mart/thinker','sha256:6e04a60db95410652d77d9ce1da60c2acfd65c169e0920218c26a6b2fd814322',1799097225664066,NULL,NULL,NULL,NULL,NULL,250,NULL,'','{"action":"switch","attempts":[{"model":"mart/thinker","outcome":"unavailable","message":"No such model.","at":"2027-01-04T21:13:45.664066Z"},{"model":"gone/m","outcome":"unknown_provider","skipped":true,"at":"2027-01-04T21:13:45.664066Z"}]}');
INSERT INTO "rounds" VALUES(6,19,3,0,0,'lab/spare','sha256:932647f77f6cb73ccd48a2583db5cd6603fff17f1f201f9234201d317a185190',1799097225664965,1100,NULL,NULL,2,NULL,250,NULL,'output_limit','');
INSERT INTO "rounds" VALUES(7,20,1,1,0,'anthropic/claude-opus-5-5','sha256:1975f5911179695a10be6196960178e41eeb6bd932c97c36b0075e9fcab763d7',1799097225674276,NULL,NULL,NULL,NULL,NULL,250,NULL,'paused','');
INSERT INTO "rounds" VALUES(8,20,2,2,0,'anthropic/claude-opus-5-5','sha256:884e84bcbbca881635b67b2a1e101e5862eb8c1aadcae925f1604e5494305094',1799097225675095,NULL,NULL,NULL,NULL,NULL,250,NULL,'called_tools','');
INSERT INTO "rounds" VALUES(9,20,3,0,0,'anthropic/claude-opus-5-5','sha256:260cc92554a5f6dfacbae14fa95e45751402df99d13408866eb834caeec6939d',1799097225677764,NULL,NULL,NULL,NULL,NULL,250,NULL,'finished','');
INSERT INTO "rounds" VALUES(10,33,1,0,1,'lab/large','',1799097225761665,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'','{"action":"","attempts":[{"model":"lab/large","outcome":"transient","message":"{}","at":"2027-01-04T21:13:45.760977Z"}]}');
INSERT INTO "rounds" VALUES(11,33,2,0,0,'lab/large','',1799097225761665,9,NULL,NULL,2,NULL,NULL,NULL,'finished','');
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
INSERT INTO "schedules" VALUES(1,24,5,2,1799097225795187,'active',1799183625000000,NULL,0,0,0,'nightly','sha256:e7f2436b096837cd4f96c65a90d5a1b546e7fb9c28f5d0f3ef4c1cef1abc01a8','{"every_seconds":86400,"starts_at":"2027-01-05T21:13:45Z"}','','Nightly','Check the backups.');
INSERT INTO "schedules" VALUES(2,24,5,2,1799097225796737,'paused',NULL,NULL,25,39,1,NULL,'','{"cron":"30 9 * * 1","time_zone":"Europe/Paris"}','{"model":"lab/large","reasoning_enabled":true,"reasoning_effort":"low","fallback_models":[],"tool_names":["bash"],"approval_mode":"rules"}','Weekly','Sum up the week.');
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
INSERT INTO "scores" VALUES(1,31,2,5,1799097225754034,'helpful',0.5,'Vague.',1799097225756284);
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
INSERT INTO "seats" VALUES(26,5,1,14);
INSERT INTO "seats" VALUES(27,2,0,14);
INSERT INTO "seats" VALUES(28,5,1,16);
INSERT INTO "seats" VALUES(29,2,0,16);
INSERT INTO "seats" VALUES(30,2,1,17);
INSERT INTO "seats" VALUES(31,5,0,17);
INSERT INTO "seats" VALUES(32,2,1,18);
INSERT INTO "seats" VALUES(33,5,0,18);
INSERT INTO "seats" VALUES(34,2,1,19);
INSERT INTO "seats" VALUES(35,5,0,19);
INSERT INTO "seats" VALUES(36,5,0,20);
INSERT INTO "seats" VALUES(37,2,0,20);
INSERT INTO "seats" VALUES(38,2,1,21);
INSERT INTO "seats" VALUES(39,5,0,21);
INSERT INTO "seats" VALUES(40,2,1,22);
INSERT INTO "seats" VALUES(41,5,0,22);
INSERT INTO "seats" VALUES(42,2,1,23);
INSERT INTO "seats" VALUES(43,5,0,23);
INSERT INTO "seats" VALUES(44,2,1,24);
INSERT INTO "seats" VALUES(45,5,0,24);
INSERT INTO "seats" VALUES(46,2,1,25);
INSERT INTO "seats" VALUES(47,5,0,25);
INSERT INTO "seats" VALUES(48,2,1,26);
INSERT INTO "seats" VALUES(49,5,0,26);
INSERT INTO "seats" VALUES(50,2,1,27);
INSERT INTO "seats" VALUES(51,5,0,27);
CREATE TABLE "steers" (
  "id" integer NOT NULL PRIMARY KEY AUTOINCREMENT,
  "execution_id" integer NOT NULL,
  "input_id" integer NOT NULL,
  "step" integer NOT NULL,
  "answers" integer NOT NULL,
  "tokens" integer NOT NULL,
  CONSTRAINT "steers_executions_execution" FOREIGN KEY ("execution_id") REFERENCES "executions" ("id") ON DELETE NO ACTION
);
INSERT INTO "steers" VALUES(1,34,33,1,0,8);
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
INSERT INTO "steps" VALUES(1,1,22,'lab/large','sha256:092bd9d58e95822460458ff3930136376df22acd9947eb166517f633ba6d17a5',1799097225512115,NULL,'',1,22,'');
INSERT INTO "steps" VALUES(2,1,31,'lab/large','sha256:cb1f8a46b30b71bafabcf8b721332f1b5496a630758d624b8521bcd737dffd81',1799097225532500,'Je vérifie d''abord.','[{"type":"thinking","thinking":"Tests first.","signature":"c2ln"}]',2,81,'');
INSERT INTO "steps" VALUES(3,2,31,'lab/large','sha256:0f47c685fe2cf40013cf643cb77dde0d9aa89ac57478c0446fdbcd26f40a5f4b',1799097225537696,NULL,'[{"type":"reasoning","id":"rs_1","encrypted_content":"b3BhcXVl","summary":[]}]',2,55,'');
INSERT INTO "steps" VALUES(4,3,31,'lab/large','sha256:1a07e32fa0414f106335649eb4f17ea52a5fb05b123e16c0b55d968d24830c95',1799097225540144,NULL,'',2,40,'');
INSERT INTO "steps" VALUES(5,1,22,'lab/large','sha256:015dd200611d9eaec67668ae07131481854a8f932dc18d07f107b5e92f2ba773',1799097225547778,NULL,'',3,23,'');
INSERT INTO "steps" VALUES(6,1,22,'lab/large','sha256:918a97f8a9714a07bb47e9c3be618596a32f5be8a471d5c82df60dbf944882f1',1799097225555196,NULL,'',4,22,'');
INSERT INTO "steps" VALUES(7,2,22,'lab/large','sha256:2e0436c9c03af65bb7aad7f88a174e7fb31bea67d4f189a64b21bc6139702cb7',1799097225558314,NULL,'',4,24,'');
INSERT INTO "steps" VALUES(8,1,36,'lab/spare','sha256:da6d0389f268987c65913cb0e6a504ded6d954f7225f0f83d1512485ef8f2d6d',1799097225565165,NULL,'',6,23,'');
INSERT INTO "steps" VALUES(9,1,22,'lab/large','sha256:914c0aa0c3e3dea7561ebd0d0097a673260a5916155147d52da07918cd3df3a3',1799097225574439,NULL,'[{"type":"thinking","thinking":"Only for large.","signature":"bGc="}]',7,23,'');
INSERT INTO "steps" VALUES(10,2,40,'lab/spare','sha256:738de11e5c788d139f7096ec2b786dd9edbcf4b25fbcc140f1d42fe6b7e974f1',1799097225579858,NULL,'',7,24,'');
INSERT INTO "steps" VALUES(11,1,22,'lab/large','sha256:c9ce49a09662488fd8d2f7bb0bd665a66dcf7c34dc45adc7475f77e559f4f6f0',1799097225586456,NULL,'',8,34,'');
INSERT INTO "steps" VALUES(12,1,41,'lab/large','sha256:c7c51532886d3477b95f5b9b29bce9535b3ae03ddaa6367c98109392b64f967b',1799097225589301,NULL,'',9,26,'');
INSERT INTO "steps" VALUES(13,1,44,'lab/large','sha256:f3fbdecf44686094d62aa5f8a30ae22be75f21376f89b5706ab265dbb2c58d5b',1799097225597880,NULL,'',10,23,'');
INSERT INTO "steps" VALUES(14,2,44,'lab/large','sha256:48063f71c79cc8d3e8936d2368ceb5e3564d3fc4b8c0e9ae1b46aa0c5eed895a',1799097225604088,NULL,'',10,24,'');
INSERT INTO "steps" VALUES(15,1,44,'lab/large','sha256:ebcbd07a4fd5cad66daa8a96ac4f7e83c84ebbf6b507e6272dae7475990ab6e8',1799097225612568,NULL,'',11,22,'');
INSERT INTO "steps" VALUES(16,1,50,'lab/small','sha256:4799bb541c8c18a9461013ac8df23297b0598db69bbfd322c3f639c74ba13456',1799097225623126,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13,25,'');
INSERT INTO "steps" VALUES(17,2,50,'lab/small','sha256:bce6a709a39dc314e2982f4f91722d1332c77b186fba56987b86a402b1c715a2',1799097225627190,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13,25,'');
INSERT INTO "steps" VALUES(18,3,50,'lab/small','sha256:4b14984d09e0d6b7deb74069617335cba84e47dfcd26ae5baf64aa1572c55c94',1799097225630455,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13,25,'');
INSERT INTO "steps" VALUES(19,4,50,'lab/small','sha256:267c3f536e41911602a843ca8e5a43d4d6822f2f7c10daffe771dfb0d8ca09e9',1799097225634111,NULL,'[{"type":"thinking","thinking":"Next.","signature":"bg=="}]',13,25,'{"kept":2,"whole":3,"fresh":4}');
INSERT INTO "steps" VALUES(20,5,50,'lab/small','sha256:f1a71d7653a693e59341b708080c6fe1b8514f4c946b21d368f68c9a99ccc091',1799097225637250,NULL,'',13,24,'{"kept":2,"whole":3,"fresh":4}');
INSERT INTO "steps" VALUES(21,1,50,'lab/small','sha256:aa1ad56ecfdeb2272bec7bb7ecbae99bc4dc8a1c958045d39511638a634913ea',1799097225651192,NULL,'',17,22,'');
INSERT INTO "steps" VALUES(22,1,53,'mart/thinker','sha256:efdfeee000b0c5a27243392cd1eac80f6972f7106751a1a3ba6780371a6794d0',1799097225660789,NULL,'[{"type":"thinking","thinking":"List first.","signature":"c2ln"},{"type":"tool_use","id":"toolu_1","name":"bash","input":{"command":"ls"}}]',19,26,'');
INSERT INTO "steps" VALUES(23,1,58,'anthropic/claude-opus-5-5','sha256:ca9ccd65fa6bedea15cea8c2cd9152bdca8783aea6c1e15f5986f9d8c2465d21',1799097225674276,NULL,'[{"type":"thinking","thinking":"Search.","signature":"czE="},{"type":"server_tool_use","id":"srvtoolu_1","name":"web_search","input":{"query":"dot"}}]',20,29,'');
INSERT INTO "steps" VALUES(24,2,58,'anthropic/claude-opus-5-5','sha256:4eced823bf5b8497a497896c6956a14ab473f34466d4ae1071a6f9a02c6d5a29',1799097225675095,NULL,'[{"type":"web_search_tool_result","tool_use_id":"srvtoolu_1","content":[]},{"type":"tool_use","id":"toolu_2","name":"bash","input":{"command":"shot"}},{"type":"tool_use","id":"toolu_3","name":"files_read","input":{}}]',20,39,'');
INSERT INTO "steps" VALUES(25,1,22,'lab/large','sha256:9243c2d3f4b6988c5bbba66a6d11d9804f34e0d695d7f143499228cb6f98f119',1799097225698717,NULL,'',27,31,'');
INSERT INTO "steps" VALUES(26,1,22,'lab/large','',1799097225703709,NULL,'',28,31,'');
INSERT INTO "steps" VALUES(27,1,22,'lab/large','sha256:ceacb9b9accbf4da1f9f2b915bbcce6b673606071773daf4e68b4538b4cae575',1799097225765974,NULL,'',34,23,'');
INSERT INTO "steps" VALUES(28,2,22,'lab/large','sha256:15b8606189359e63c5c2212849b8232612224f21d18ce22162ca14f88da42ab4',1799097225770776,NULL,'',34,23,'');
INSERT INTO "steps" VALUES(29,1,22,'lab/large','sha256:cb11ced9da8eec1b9b6b47174f9ed5c32ab8d19d6d7bcd928e1e398e9d191679',1799097225780797,NULL,'',35,39,'');
INSERT INTO "steps" VALUES(30,1,79,'lab/spare','sha256:779c6ddbe2f10c7ac3073d4ec8b1afd599462589259cabe673484f44e2277739',1799097225784583,NULL,'',36,40,'');
INSERT INTO "steps" VALUES(31,2,22,'lab/large','sha256:3264d565dfd52acd5d46bd7b959df222aca423f5e604f58a1fc63112e6597eac',1799097225790119,NULL,'',35,49,'');
INSERT INTO "steps" VALUES(32,1,22,'lab/large','sha256:425d30ecfcf67b176b8458d290c76bcef7348f12199c5284779698cf00d64fbd',1799097225809382,NULL,'',40,22,'');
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
INSERT INTO "tokens" VALUES(1,'239a291a0a643c28054bc301d5a274c43b95ea6adedc14f7886651981105bc44',0,NULL,1799097225093757,NULL,NULL,1,'full');
INSERT INTO "tokens" VALUES(2,'45d66a3bdc67fb046780f63936a5bae5e0103a11747abf5e43ebf19fce32eda0',0,NULL,1799097225468218,NULL,NULL,2,'full');
INSERT INTO "tokens" VALUES(3,'5c0ca9370fac5f9c964a9c1bfe7d0911937f10d592821f77f918aedf7edda010',0,NULL,1799097225470212,NULL,NULL,3,'full');
INSERT INTO "tokens" VALUES(4,'a6b8ed838b6004eb2103085f45d47846fe3c8ebc2dcb5a9900d5c9eae0863d12',0,NULL,1799097225471200,NULL,NULL,4,'full');
INSERT INTO "tokens" VALUES(5,'bbb791484be0902665de680a7b3a226d8fe6f14c724c71ac2fa4ab4756828e62',0,NULL,1799097225473898,NULL,NULL,5,'full');
INSERT INTO "tokens" VALUES(6,'8a3106573b8f6f4ff9b72db0f8fb4a9521582963021847b49388f18ad631685a',0,NULL,1799097225474797,NULL,NULL,6,'full');
INSERT INTO "tokens" VALUES(7,'a4283ac72085f7b199d803aa12ece6170ca16ba0867124a1547cbb2d3547054b',1,NULL,1799097225476610,NULL,NULL,5,'full');
INSERT INTO "tokens" VALUES(8,'3e2ec58dff8f688c815252441c959ad264406095c3fba2dbf534b7cdb26329a6',2,NULL,1799097225479077,NULL,NULL,6,'full');
INSERT INTO "tokens" VALUES(9,'c60362c30a7cb6d17575085a975aa62b923946e63cb0cb271eb4b5993d54e360',3,NULL,1799097225481308,NULL,NULL,2,'full');
INSERT INTO "tokens" VALUES(10,'80998194072dc2e97b4f45dcaab2895e32fa25d69c490af3c0c4c0bdae6a7072',4,NULL,1799097225483228,NULL,NULL,2,'full');
INSERT INTO "tokens" VALUES(11,'20d23bb89868b64f42fc2b512d84e3154d96606cbebcd65b6dadb9820dd2b179',0,'production',1799097225693627,NULL,NULL,5,'run');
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
INSERT INTO "tool_calls" VALUES(1,2,5,1,'','call_1','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225512115,NULL,NULL,'{"command":"true"}','','"ok"',NULL,NULL,1,'','',1);
INSERT INTO "tool_calls" VALUES(2,1,5,1,'','call_2','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225532500,NULL,NULL,'{"timeout":1.0e1,"command":"make test"}','','{"passed":12,"took":1.50,"note":"größer <ok>"}',NULL,NULL,2,'','',20);
INSERT INTO "tool_calls" VALUES(3,1,5,1,'','call_3','bash','bash','denied','deny',0,'Nothing is deleted here.',0,'application',1,0,0,0,1799097225532500,NULL,'approval_denied: Nothing is deleted here.','{"command":"rm -rf build"}','','',NULL,NULL,2,'','',9);
INSERT INTO "tool_calls" VALUES(4,1,5,1,'','call_4','bash','bash','failed','allow',2,NULL,0,'application',1,1,0,0,1799097225532500,NULL,'exit status 2','{"command":"make lint"}','','',NULL,NULL,2,'','',4);
INSERT INTO "tool_calls" VALUES(5,1,5,1,'','call_5','nonesuch','nonesuch','failed','',NULL,NULL,0,'',0,0,0,0,1799097225532500,NULL,'unknown_tool: there is no tool called "nonesuch"','{}','','',NULL,NULL,2,'','',13);
INSERT INTO "tool_calls" VALUES(6,1,5,2,'','call_6','memory_write','nexus.memory.write','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799097225537696,NULL,NULL,'{"path":"conversation/notes.md","content":"Version 2.1: tests pass"}','','{"path":"conversation/notes.md","version":2}',NULL,NULL,2,'','',12);
INSERT INTO "tool_calls" VALUES(7,1,5,2,'','call_7','memory_grep','nexus.memory.grep','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799097225537696,NULL,NULL,'{"pattern":"tests|Ship"}','','{"matches":[{"line":1,"path":"conversation/notes.md","text":"Version 2.1: tests pass"},{"line":1,"path":"workspace/plan.md","text":"Ship on Monday."}],"truncated":false}',NULL,NULL,2,'','',50);
INSERT INTO "tool_calls" VALUES(8,1,5,3,'','call_8','bash','bash','succeeded','ask',1,NULL,2,'application',1,1,0,0,1799097225540144,NULL,NULL,'{"command":"git push"}','','"pushed\n"',NULL,NULL,2,'','',3);
INSERT INTO "tool_calls" VALUES(9,1,5,3,'','call_9','bash','bash','denied','ask',1,NULL,2,'application',1,0,0,0,1799097225540144,NULL,'approval_denied: Not by force.','{"command":"git push --force"}','','',NULL,NULL,2,'','',8);
INSERT INTO "tool_calls" VALUES(10,1,5,1,'','call_10','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225547778,NULL,NULL,'{"command":"cat NOTES"}','','"Faster."',NULL,NULL,3,'','',3);
INSERT INTO "tool_calls" VALUES(11,1,5,1,'','call_11','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225555196,NULL,NULL,'{"command":"make"}','','"building"',NULL,NULL,4,'','',1);
INSERT INTO "tool_calls" VALUES(12,1,5,2,'','call_12','bash','bash','canceled','allow',2,NULL,0,'application',1,0,0,0,1799097225558314,NULL,'canceled: the turn ended first, and the call was not run','{"command":"sleep 600"}','','',NULL,NULL,4,'','',14);
INSERT INTO "tool_calls" VALUES(13,1,5,1,'','call_13','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225565165,NULL,NULL,'{"command":"git tag"}','','"v2.1"',NULL,NULL,6,'','',4);
INSERT INTO "tool_calls" VALUES(14,3,5,1,'','call_14','read','read','succeeded','allow',2,NULL,0,'runner',3,3,0,0,1799097225574439,NULL,NULL,'{"path":"README.md"}','','"# Amber"',NULL,NULL,7,'','',2);
INSERT INTO "tool_calls" VALUES(15,3,5,2,'','call_15','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225579858,NULL,NULL,'{"command":"wc README.md"}','','"1 2 8"',NULL,NULL,7,'','',5);
INSERT INTO "tool_calls" VALUES(16,4,5,1,'','call_16','delegate_task','nexus.graph.delegate_task','succeeded','allow',2,NULL,0,'kernel',0,0,0,5,1799097225586456,NULL,NULL,'{"prompt":"Count the files.","wait":true,"tools":["bash"]}','','"Seven."',NULL,NULL,8,'','',2);
INSERT INTO "tool_calls" VALUES(17,5,5,1,'','call_17','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225589301,NULL,NULL,'{"command":"ls | wc -l"}','','"7"',NULL,NULL,9,'','',1);
INSERT INTO "tool_calls" VALUES(18,6,5,1,'','call_18','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799097225597880,NULL,NULL,'{"command":"make audit"}','','"clean"',NULL,NULL,10,'','',1);
INSERT INTO "tool_calls" VALUES(19,6,5,1,'stop',NULL,'review','review','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799097225600775,NULL,NULL,'{"event":"stop","conversation_public_id":"01a2e28d-117a-7b4d-a27f-43a26815e3f0","output_preview":"Yes."}','','{"continue":true,"feedback":"Say why."}','Yes.',NULL,10,'','',13);
INSERT INTO "tool_calls" VALUES(20,6,5,2,'','call_19','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799097225604088,NULL,NULL,'{"command":"cat audit.log"}','','"0 findings"',NULL,NULL,10,'','',2);
INSERT INTO "tool_calls" VALUES(21,6,5,2,'stop',NULL,'review','review','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799097225606749,NULL,NULL,'{"event":"stop","conversation_public_id":"01a2e28d-117a-7b4d-a27f-43a26815e3f0","output_preview":"Yes: the audit has no findings."}','','{"continue":false}','Yes: the audit has no findings.',NULL,10,'','',0);
INSERT INTO "tool_calls" VALUES(22,7,5,1,'','call_20','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799097225612568,NULL,NULL,'{"command":"date"}','','"12:00"',NULL,NULL,11,'','',3);
INSERT INTO "tool_calls" VALUES(23,9,6,1,'','call_21','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799097225623126,NULL,NULL,'{"command":"cat 0.log"}','','"log 0: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13,'','',184);
INSERT INTO "tool_calls" VALUES(24,9,6,2,'','call_22','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799097225627190,NULL,NULL,'{"command":"cat 1.log"}','','"log 1: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13,'','',184);
INSERT INTO "tool_calls" VALUES(25,9,6,3,'','call_23','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799097225630455,NULL,NULL,'{"command":"cat 2.log"}','','"log 2: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13,'','',184);
INSERT INTO "tool_calls" VALUES(26,9,6,4,'','call_24','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799097225634111,NULL,NULL,'{"command":"cat 3.log"}','','"log 3: a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a"',NULL,NULL,13,'','',184);
INSERT INTO "tool_calls" VALUES(27,9,6,5,'','call_25','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799097225637250,NULL,NULL,'{"command":"cat huge.log"}','','"huge: b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b b"',NULL,NULL,13,'','',1003);
INSERT INTO "tool_calls" VALUES(28,10,6,1,'','call_26','bash','bash','succeeded','allow',NULL,NULL,0,'application',2,2,0,0,1799097225651192,NULL,NULL,'{"command":"true"}','','"ok"',NULL,NULL,17,'','',1);
INSERT INTO "tool_calls" VALUES(29,11,5,1,'','toolu_1','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225660789,NULL,NULL,'{"command":"ls"}','','"a.txt"',NULL,NULL,19,'','',2);
INSERT INTO "tool_calls" VALUES(30,12,5,2,'','toolu_2','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799097225675095,NULL,NULL,'{"command":"shot"}','','"Taken."',NULL,NULL,20,'','[{"digest":"sha256:b2db961313f63dca411fd968a9a3ab6e17dacb6a3bb9f8599f66d3af1d2181e5","media_type":"image/png","bytes":67,"width":1,"height":1}]',2);
INSERT INTO "tool_calls" VALUES(31,12,5,2,'','toolu_3','files.read','files.read','failed','',NULL,NULL,0,'',0,0,0,0,1799097225675095,NULL,'tool_not_served: no executor that this agent can reach has announced "files.read"','{}','','',NULL,NULL,20,'','',18);
INSERT INTO "tool_calls" VALUES(32,14,5,1,'','call_27','memory_write','nexus.memory.write','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799097225698717,NULL,NULL,'{"path":"speaker/name.md","content":"Called ann."}','','{"path":"speaker/name.md","version":1}',NULL,NULL,27,'','',11);
INSERT INTO "tool_calls" VALUES(33,16,5,1,'','[redacted] 33','[redacted]','[redacted]','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799097225703709,NULL,NULL,'{"note":"[redacted]"}','','{"note":"[redacted]"}',NULL,NULL,28,'','',11);
INSERT INTO "tool_calls" VALUES(34,21,5,1,'','call_29','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225765974,NULL,NULL,'{"command":"make all"}','','"built"',NULL,NULL,34,'','',1);
INSERT INTO "tool_calls" VALUES(35,21,5,2,'','call_30','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225770776,NULL,NULL,'{"command":"make check"}','','"ok"',NULL,NULL,34,'','',1);
INSERT INTO "tool_calls" VALUES(36,22,5,1,'','call_31','session_spawn','nexus.conversation.spawn','succeeded','allow',2,NULL,0,'kernel',0,0,0,23,1799097225780797,NULL,NULL,'{"prompt":"Audit the build.","declaration":"auditor","label":"audit","wait":true}','','{"answer":"One file.","session_id":"01a2e28d-1235-71a5-8306-66e41e4b50f5"}',NULL,NULL,35,'','',36);
INSERT INTO "tool_calls" VALUES(37,23,5,1,'','call_32','bash','bash','denied','deny',NULL,'Nothing is deleted here.',0,'application',1,0,0,0,1799097225784583,NULL,'approval_denied: Nothing is deleted here.','{"command":"rm -rf build"}','','',NULL,NULL,36,'','',9);
INSERT INTO "tool_calls" VALUES(38,23,5,1,'','call_33','bash','bash','succeeded','allow',NULL,NULL,0,'application',1,1,0,0,1799097225784583,NULL,NULL,'{"command":"ls build"}','','"a.out"',NULL,NULL,36,'','',2);
INSERT INTO "tool_calls" VALUES(39,22,5,2,'','call_34','session_status','nexus.conversation.status','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799097225790119,NULL,NULL,'{"to":"audit"}','','{"queued":0,"session_id":"01a2e28d-1235-71a5-8306-66e41e4b50f5","status":"idle","timed":[]}',NULL,NULL,35,'','',43);
INSERT INTO "tool_calls" VALUES(40,22,5,2,'','call_35','session_send','nexus.conversation.send','succeeded','allow',2,NULL,0,'kernel',0,0,0,0,1799097225790119,NULL,NULL,'{"to":"self","message":"Audit again.","deliver_in":172800}','','{"deliver_at":"2027-01-06T21:13:45.790119Z","session_id":"01a2e28d-1231-7319-9741-26608620f115","status":"timed"}',NULL,NULL,35,'','',51);
INSERT INTO "tool_calls" VALUES(41,27,5,1,'','call_36','bash','bash','succeeded','allow',2,NULL,0,'application',1,1,0,0,1799097225809382,NULL,NULL,'{"command":"df"}','','"41% used"',NULL,NULL,40,'','',3);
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
INSERT INTO "turns" VALUES(1,2,1,'reply',2,1799097225508812,1,0,1);
INSERT INTO "turns" VALUES(2,1,1,'reply',2,1799097225529715,1,0,2);
INSERT INTO "turns" VALUES(3,1,2,'reply',3,1799097225545726,2,0,3);
INSERT INTO "turns" VALUES(4,1,3,'reply',2,1799097225553169,3,0,4);
INSERT INTO "turns" VALUES(5,1,4,'reply',2,1799097225560465,4,0,5);
INSERT INTO "turns" VALUES(6,3,1,'reply',2,1799097225572315,1,0,6);
INSERT INTO "turns" VALUES(7,4,1,'reply',2,1799097225584685,1,0,7);
INSERT INTO "turns" VALUES(8,5,1,'reply',2,1799097225586456,1,0,8);
INSERT INTO "turns" VALUES(9,6,1,'reply',2,1799097225595884,1,0,9);
INSERT INTO "turns" VALUES(10,7,1,'reply',2,1799097225610913,1,0,10);
INSERT INTO "turns" VALUES(11,8,1,'reply',2,1799097225617614,1,0,11);
INSERT INTO "turns" VALUES(12,9,1,'reply',2,1799097225620879,1,0,12);
INSERT INTO "turns" VALUES(13,10,1,'reply',2,1799097225643589,1,0,13);
INSERT INTO "turns" VALUES(14,10,2,'reply',2,1799097225645475,2,0,14);
INSERT INTO "turns" VALUES(15,10,3,'compaction',2,1799097225647252,2,0,15);
INSERT INTO "turns" VALUES(16,10,4,'reply',2,1799097225648947,3,3,15);
INSERT INTO "turns" VALUES(17,10,5,'reply',2,1799097225654287,4,3,16);
INSERT INTO "turns" VALUES(18,11,1,'reply',2,1799097225658828,1,0,17);
INSERT INTO "turns" VALUES(19,12,1,'reply',2,1799097225672691,1,0,18);
INSERT INTO "turns" VALUES(20,12,2,'reply',2,1799097225678713,2,0,19);
INSERT INTO "turns" VALUES(21,12,3,'reply',2,1799097225680893,3,0,20);
INSERT INTO "turns" VALUES(22,12,4,'reply',2,1799097225682792,4,0,21);
INSERT INTO "turns" VALUES(23,12,5,'reply',2,1799097225684546,5,0,22);
INSERT INTO "turns" VALUES(24,12,6,'reply',2,1799097225686210,6,0,23);
INSERT INTO "turns" VALUES(25,12,7,'reply',2,1799097225687987,7,0,24);
INSERT INTO "turns" VALUES(26,14,1,'reply',5,1799097225696441,1,0,25);
INSERT INTO "turns" VALUES(27,16,1,'reply',5,1799097225702196,1,0,26);
INSERT INTO "turns" VALUES(28,17,1,'reply',2,1799097225727015,1,0,27);
INSERT INTO "turns" VALUES(29,17,2,'reply',2,1799097225748610,2,0,28);
INSERT INTO "turns" VALUES(30,18,1,'reply',2,1799097225754034,1,0,29);
INSERT INTO "turns" VALUES(31,19,1,'reply',2,1799097225758023,1,0,30);
INSERT INTO "turns" VALUES(32,20,1,'reply',5,1799097225761615,1,0,31);
INSERT INTO "turns" VALUES(33,21,1,'reply',2,1799097225764247,1,0,32);
INSERT INTO "turns" VALUES(34,22,1,'reply',2,1799097225778406,1,0,34);
INSERT INTO "turns" VALUES(35,23,1,'reply',2,1799097225780797,1,0,35);
INSERT INTO "turns" VALUES(36,25,1,'reply',2,1799097225798685,1,0,38);
INSERT INTO "turns" VALUES(37,24,1,'reply',2,1799097225800969,1,0,39);
INSERT INTO "turns" VALUES(38,26,1,'reply',2,1799097225805366,1,0,40);
INSERT INTO "turns" VALUES(39,27,1,'reply',2,1799097225807549,1,0,41);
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
  "content_id" integer NOT NULL, "description_redacted" bool NOT NULL DEFAULT (false),
  CONSTRAINT "versions_documents_document" FOREIGN KEY ("document_id") REFERENCES "documents" ("id") ON DELETE NO ACTION,
  CONSTRAINT "versions_contents_content" FOREIGN KEY ("content_id") REFERENCES "contents" ("id") ON DELETE NO ACTION
);
INSERT INTO "versions" VALUES(1,1,5,0,'system_prompt','system',NULL,18,'sha256:259f6dda047391b2a44f0f61fe869e4e8acd201a061901af822e8a6dcaed3eeb',5,1799097225485093,1,1,NULL,NULL,1,6,0);
INSERT INTO "versions" VALUES(2,2,5,0,'system_prompt','system',NULL,70,'sha256:03a6904e45822cb67e84eee05be92fceea2f6f0ddfc2677b6f190e9eaf2d937f',5,1799097225486480,2,1,NULL,NULL,1,8,0);
INSERT INTO "versions" VALUES(3,1,6,0,'system_prompt','developer',NULL,9,'sha256:213c22ed7234eb11116e1e88f314c73cb3a019b5c87fe224b6ce5665bd9ec50e',6,1799097225487952,1,1,NULL,NULL,2,10,0);
INSERT INTO "versions" VALUES(4,1,6,0,'summarizer','system',NULL,20,'sha256:b8677196017272496e9c4668dca4aad430d0efaaa01573cd5f20e9cce96b1570',6,1799097225487952,1,1,NULL,NULL,3,11,0);
INSERT INTO "versions" VALUES(5,1,8,0,'system_prompt','system',NULL,14,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17',5,1799097225489185,1,1,NULL,NULL,4,13,0);
INSERT INTO "versions" VALUES(6,2,8,0,'system_prompt','system',NULL,14,'sha256:8f369aabeee43c68ad468629418760b29bb6537f91e91f555d0695e86184dd17',5,1799097225490425,2,0,NULL,NULL,4,13,0);
INSERT INTO "versions" VALUES(7,1,7,0,'character','system',NULL,42,'sha256:29fd2146ff50a2fec0a2bb57458c4db52c23a315ceedbe6600e931541d242c2b',2,1799097225493886,1,1,NULL,NULL,5,17,0);
INSERT INTO "versions" VALUES(8,1,2,0,'persona','system',NULL,21,NULL,2,1799097225495195,1,1,NULL,3,6,18,0);
INSERT INTO "versions" VALUES(9,2,2,0,'persona','system',NULL,36,'sha256:66816ea51bae7084b9ac1e80b90204f6ffcf2b1dc4f37ceb16609583d68c4087',2,1799097225517806,2,1,NULL,NULL,6,23,0);
INSERT INTO "versions" VALUES(10,1,7,0,'','',NULL,15,'sha256:ddc1aab06d757b564edd8f8b3d2bd83ffaa36c156f2249fc2cf95300f7c4942f',2,1799097225523640,0,1,NULL,NULL,7,24,0);
INSERT INTO "versions" VALUES(11,2,7,0,'','',NULL,15,'sha256:27474f53868fd03738ea87ebac1bdef54453d95527b0c95b9c7bda025ca3d2bb',2,1799097225524693,0,1,NULL,NULL,7,25,0);
INSERT INTO "versions" VALUES(12,1,7,1,'','',NULL,11,'sha256:c6a98bbf2161712ca29f35eea21c1fade1c2cbbf0a984f0a57b104a349299bfa',2,1799097225525660,0,1,NULL,NULL,8,26,0);
INSERT INTO "versions" VALUES(13,1,2,0,'','',NULL,14,'sha256:7e40e2c27026a10867c3ac60e0a53316762173d9e74b82ae645f694f7ef5791e',2,1799097225526454,0,1,NULL,NULL,9,27,0);
INSERT INTO "versions" VALUES(14,1,7,0,'','',NULL,9,'sha256:10b86beba1437c793a1b3be6d91e6465bbb2abe40946112e0bf4b351d9855692',2,1799097225527271,0,1,1799097225528039,NULL,10,28,0);
INSERT INTO "versions" VALUES(15,1,5,0,'','','How to release',15,'sha256:ce3477a7f6d60e47d836049f6676d0989e5f330dab58323f52edcceae060c3da',2,1799097225528841,0,1,NULL,NULL,11,29,0);
INSERT INTO "versions" VALUES(16,2,7,1,'','',NULL,23,'sha256:51afaf47717ad8a7802cc9a9472fccc899ec51446598b059ee76075e4dcd51fc',5,1799097225537851,0,1,NULL,NULL,8,32,0);
INSERT INTO "versions" VALUES(17,1,5,13,'','',NULL,11,'sha256:972946f9bf3c5e03890c995df2e01345ebd8c50e307fbdbc9ef9dc19868262c7',5,1799097225698887,0,1,NULL,NULL,12,65,0);
INSERT INTO "versions" VALUES(18,1,5,15,'','',NULL,11,NULL,5,1799097225703831,0,1,1799097225715813,0,13,66,0);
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
INSERT INTO "sqlite_sequence" VALUES('content_uses',36);
INSERT INTO "sqlite_sequence" VALUES('owners',9);
INSERT INTO "sqlite_sequence" VALUES('tokens',11);
INSERT INTO "sqlite_sequence" VALUES('providers',8);
INSERT INTO "sqlite_sequence" VALUES('executors',4);
INSERT INTO "sqlite_sequence" VALUES('contents',81);
INSERT INTO "sqlite_sequence" VALUES('documents',13);
INSERT INTO "sqlite_sequence" VALUES('revisions',5);
INSERT INTO "sqlite_sequence" VALUES('versions',18);
INSERT INTO "sqlite_sequence" VALUES('changes',12);
INSERT INTO "sqlite_sequence" VALUES('presets',1);
INSERT INTO "sqlite_sequence" VALUES('preset_revisions',2);
INSERT INTO "sqlite_sequence" VALUES('conversations',27);
INSERT INTO "sqlite_sequence" VALUES('seats',51);
INSERT INTO "sqlite_sequence" VALUES('inputs',41);
INSERT INTO "sqlite_sequence" VALUES('turns',39);
INSERT INTO "sqlite_sequence" VALUES('ingredients',52);
INSERT INTO "sqlite_sequence" VALUES('captures',39);
INSERT INTO "sqlite_sequence" VALUES('executions',40);
INSERT INTO "sqlite_sequence" VALUES('steps',32);
INSERT INTO "sqlite_sequence" VALUES('tool_calls',41);
INSERT INTO "sqlite_sequence" VALUES('rounds',11);
INSERT INTO "sqlite_sequence" VALUES('grants',1);
INSERT INTO "sqlite_sequence" VALUES('identities',1);
INSERT INTO "sqlite_sequence" VALUES('redactions',1);
INSERT INTO "sqlite_sequence" VALUES('scores',1);
INSERT INTO "sqlite_sequence" VALUES('exchange_logs',1);
INSERT INTO "sqlite_sequence" VALUES('steers',1);
INSERT INTO "sqlite_sequence" VALUES('schedules',2);
ALTER TABLE "versions" ADD COLUMN "line_edits" text NOT NULL DEFAULT ('');
CREATE INDEX "execution_created_at_id" ON "executions" ("created_at", "id") WHERE settled_at IS NOT NULL;
COMMIT;
