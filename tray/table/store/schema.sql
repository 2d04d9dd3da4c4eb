-- The journal's tables. Every body is JSON; the other columns repeat parts of it, for look-ups.
CREATE TABLE entries (id INTEGER PRIMARY KEY, key TEXT, body TEXT NOT NULL);
CREATE UNIQUE INDEX entries_by_key ON entries (key) WHERE key IS NOT NULL;
CREATE TRIGGER entries_stay BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'entries never change'); END;

CREATE TABLE records (shelf TEXT, id INTEGER, body TEXT NOT NULL, PRIMARY KEY (shelf, id)) WITHOUT ROWID;

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL,
    place INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    open INTEGER NOT NULL,
    veil TEXT NOT NULL,
    session INTEGER NOT NULL,
    at TEXT NOT NULL,
    who INTEGER,
    outcome TEXT NOT NULL,
    faces TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX rolls_listed ON rolls (campaign, place, id, veil, session, who, outcome, at) WHERE listed;
CREATE INDEX rolls_faces ON rolls (campaign, faces) WHERE listed AND veil = 'open' AND faces != '';
CREATE INDEX rolls_open ON rolls (campaign, place, id, veil) WHERE open;
CREATE INDEX rolls_veiled ON rolls (campaign, place, id, veil) WHERE listed AND veil != 'open';
