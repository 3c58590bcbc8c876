-- A data folder's database in the format of version 0.1.0. It must never be brought up to date.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE bundles (name TEXT PRIMARY KEY, charge INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO bundles VALUES('0c9215f8c29b81b4862f97c45f61e0d8',4199);
INSERT INTO bundles VALUES('9a36ce6f7ceb1be8d9e7b5a5af40a08c',4171);
INSERT INTO bundles VALUES('debef2e30346e70b9ba5a1b9109a544c',3005384);
INSERT INTO bundles VALUES('e78342cb038fc50c5bab9770c14bb291',4096);
INSERT INTO bundles VALUES('f9e480e6a09ff5f58bbfd0fe0861acbb',4096);
CREATE TABLE files (
    bundle TEXT NOT NULL REFERENCES bundles ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    start INTEGER NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (bundle, position)) WITHOUT ROWID;
INSERT INTO files VALUES('0c9215f8c29b81b4862f97c45f61e0d8',0,'color.png',0,103);
INSERT INTO files VALUES('9a36ce6f7ceb1be8d9e7b5a5af40a08c',0,'wall.mtl',0,13);
INSERT INTO files VALUES('9a36ce6f7ceb1be8d9e7b5a5af40a08c',1,'wall.obj',13,62);
INSERT INTO files VALUES('debef2e30346e70b9ba5a1b9109a544c',0,'render',0,3);
INSERT INTO files VALUES('debef2e30346e70b9ba5a1b9109a544c',1,'height',3,4);
INSERT INTO files VALUES('debef2e30346e70b9ba5a1b9109a544c',2,'width',7,4);
INSERT INTO files VALUES('debef2e30346e70b9ba5a1b9109a544c',3,'',11,253);
CREATE TABLE totals (charge INTEGER NOT NULL);
INSERT INTO totals VALUES(3021946);
CREATE TABLE jobs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    idempotency_key TEXT,
    fingerprint TEXT NOT NULL,
    status INTEGER NOT NULL DEFAULT 0,
    lane INTEGER NOT NULL,
    memory INTEGER NOT NULL,
    output_bytes INTEGER NOT NULL,
    crashes INTEGER NOT NULL DEFAULT 0,
    bundle TEXT NOT NULL,  -- Its input until it ends, and then its outputs.
    created INTEGER NOT NULL,
    started INTEGER,
    finished INTEGER,
    warnings TEXT NOT NULL,
    fault INTEGER,
    detail TEXT);
INSERT INTO jobs VALUES(1,'1e77cdafc6047d0f2b2ebca747b84ab4','49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1','first','b4a2552e4bec3e192afd521486d8774750c4c2fad92b84aa68fc4ea62a99ac9f',2,0,2106654,2560,0,'0c9215f8c29b81b4862f97c45f61e0d8',1799216372715,1799216372734,1799216372747,'',NULL,NULL);
INSERT INTO jobs VALUES(2,'3c1b7947b2e39eb0d6e51272c8feeb7a','49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1',NULL,'',3,1,5700555,1081024,0,'e78342cb038fc50c5bab9770c14bb291',1799216372779,1799216372790,1799216375894,'',504,'the job ran past the time limit of 3 s');
INSERT INTO jobs VALUES(3,'8b96bc4da1c1696cc0650a255a9a3848','49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1',NULL,'',4,1,5700555,1081024,0,'f9e480e6a09ff5f58bbfd0fe0861acbb',1799216375940,1799216375950,1799216375982,'',NULL,NULL);
INSERT INTO jobs VALUES(4,'444dd016659ce1668be9815a588684c7','49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1','last','68e77a6c135e23bd6fd901b5da96d2b77cdf85a6c3bea3ce411e4fca76b45d83',0,1,12101535,3001024,0,'debef2e30346e70b9ba5a1b9109a544c',1799216376754,NULL,NULL,'',NULL,NULL);
CREATE TABLE assets (
    owner TEXT NOT NULL,
    id TEXT NOT NULL,
    bundle TEXT NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (owner, id)) WITHOUT ROWID;
INSERT INTO assets VALUES('49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1','sha256:cda4e778f88632f3df579f94b8d69e59cb4b5cce953e41622bfcdba5a792045a','9a36ce6f7ceb1be8d9e7b5a5af40a08c',1799216372658);
CREATE TABLE named_assets (
    job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    owner TEXT NOT NULL,
    asset TEXT NOT NULL,
    PRIMARY KEY (job, asset)) WITHOUT ROWID;
INSERT INTO named_assets VALUES('444dd016659ce1668be9815a588684c7','49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1','sha256:cda4e778f88632f3df579f94b8d69e59cb4b5cce953e41622bfcdba5a792045a');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('jobs',4);
CREATE TRIGGER bundle_added AFTER INSERT ON bundles
    BEGIN UPDATE totals SET charge = charge + NEW.charge; END;
CREATE TRIGGER bundle_dropped AFTER DELETE ON bundles
    BEGIN UPDATE totals SET charge = charge - OLD.charge; END;
CREATE INDEX jobs_of_owner ON jobs (owner, number);
CREATE INDEX unfinished_jobs ON jobs (lane, owner, number) WHERE status < 2;
CREATE INDEX ended_jobs ON jobs (finished) WHERE finished IS NOT NULL;
CREATE UNIQUE INDEX keyed_jobs ON jobs (owner, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX assets_by_use ON assets (used);
CREATE INDEX jobs_of_asset ON named_assets (owner, asset);
COMMIT;
PRAGMA user_version = 1;
