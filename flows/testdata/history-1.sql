-- A history in format 1, with one partial run. Never change this file: every later release must read it.
CREATE TABLE runs (
	seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
	flow TEXT NOT NULL, path TEXT NOT NULL, tenant TEXT NOT NULL, tenants TEXT NOT NULL,
	parent TEXT NOT NULL, origin TEXT NOT NULL, retry_of TEXT NOT NULL, cause TEXT NOT NULL,
	status TEXT NOT NULL, error TEXT NOT NULL, clock TEXT NOT NULL, started INTEGER NOT NULL,
	seconds REAL NOT NULL, row_count INTEGER NOT NULL, unreported INTEGER NOT NULL,
	ledger BLOB, result BLOB, detail BLOB);
INSERT INTO "runs" VALUES(1,'20260301T080000-448e1f1b','orders','flows/orders.yaml','','null','','20260301T080000-448e1f1b','','command','partial','','2026-03-01T08:00:00Z',1772352000000000,0.054904752,1,0,'{"params":{"note":{"kind":"text","text":"xxx"},"since":{"kind":"time","text":"2026-01-02"}},"wrote":true,"settled":{"output":{"run":"20260301T080000-448e1f1b","lacks":{"input":["south"]}}}}','{"run_id":"20260301T080000-448e1f1b","flow":"orders","status":"partial","variables":{"Stores":{"north":"sqlite:north.db","south":"sqlite:south.db"},"note":"xxx","since":"2026-01-02"},"nodes":{"input":{"type":"extract","status":"partial","rows":1,"seconds":0.003029471,"sources":{"north":{"status":"succeeded","rows":1,"seconds":0.00017115499999999998},"south":{"status":"failed","rows":0,"error":"opening sqlite:south.db: file does not exist","seconds":0}}},"output":{"type":"load","status":"succeeded","rows":1,"seconds":0.015442795,"details":{"inserted":1}}},"warnings":[{"file":"flows/orders.yaml","line":2,"node":"input","message":"source \"south\" failed, and is left out: opening sqlite:south.db: file does not exist","warning":true}],"seconds":0.054904752}',X'1F8B080073C82E6B02FFA5513B6FC23010FE2B272F69A584268140F156556CDD606A6130B1132C25766A9B1284F8EF3D9B0AE873E9E8FBCEDFEB0EA46386B596D00351DA094249DFF7242656AAD2BFF2341F276996A43939E2F4B521F4E540244748AA6EEB70D5ED3BBF297A6758E9079C39B66656D8B0AB58EB61A58DDB20C83837C222E4C9A413340003BE261FF4643E7B9A3D2E20BA4847F03087E0288646A8DA6D6E22B419DDFA79B07D8CCF42566F7F160AC0BF85565E2AE447BA4F05349AF1DFD2EBB0F8CD128EAF0D2509B0AE138A83544E83365C18EB255731B2D781D0C9F67C972C4FF262914DE9684C8BE1A0C88AC9A8C8EEF367646CC49BF09C3B66143E95E6E2EA662DDA60B59F548DDED9BB93D460CFDA86E614FC27A96A0AFE1B2C4FDF96840276684A3F09652E09544C3682C7C0BC698BA5550E10A2A0310752C097F22954F801B816D6170AA297D685F3FD156C988DD3229B4CAF834955E94BB0F3312EC94A2398131CF01CA87829F31D8CD35FF1F4020000');
CREATE TABLE schedules (
	path TEXT PRIMARY KEY, cron TEXT NOT NULL DEFAULT '', zone TEXT NOT NULL DEFAULT '',
	settled INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO "schedules" VALUES('flows/orders.yaml','0 8 * * *','UTC',1772352000000000,1);
CREATE TABLE sources (
	path TEXT NOT NULL, tenant TEXT NOT NULL, node TEXT NOT NULL, source TEXT NOT NULL, flow TEXT NOT NULL,
	run TEXT NOT NULL, status TEXT NOT NULL, error TEXT NOT NULL, row_count INTEGER NOT NULL,
	first_seen INTEGER NOT NULL, loaded INTEGER, last_rows INTEGER, stale_after INTEGER NOT NULL,
	reported INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (path, tenant, node, source)) WITHOUT ROWID;
INSERT INTO "sources" VALUES('flows/orders.yaml','','input','north','orders','20260301T080000-448e1f1b','succeeded','',1,1772352000000000,1772352000000000,1772352000000000,86400000000,0);
INSERT INTO "sources" VALUES('flows/orders.yaml','','input','south','orders','20260301T080000-448e1f1b','failed','opening sqlite:south.db: file does not exist',0,1772352000000000,NULL,NULL,86400000000,0);
CREATE TABLE totals (
	path TEXT NOT NULL, tenant TEXT NOT NULL, status TEXT NOT NULL, flow TEXT NOT NULL,
	runs INTEGER NOT NULL, row_count INTEGER NOT NULL, seconds REAL NOT NULL, latest INTEGER NOT NULL,
	PRIMARY KEY (path, tenant, status)) WITHOUT ROWID;
INSERT INTO "totals" VALUES('flows/orders.yaml','','partial','orders',1,1,0.054904752,1772352000000000);
CREATE INDEX runs_by_flow ON runs (path, tenant, seq);
CREATE INDEX runs_by_start ON runs (started);
CREATE INDEX runs_running ON runs (seq) WHERE status = 'running';
CREATE INDEX runs_unreported ON runs (seq) WHERE unreported;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',4);
PRAGMA user_version = 1;
