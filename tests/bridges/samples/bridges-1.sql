CREATE TABLE settings (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE sent (target TEXT, roll INTEGER, mark TEXT, digest TEXT, PRIMARY KEY (target, roll));
INSERT INTO settings VALUES (0, '{
    "discord": {"on": false, "url": "http://127.0.0.1:1/api/webhooks/12/abc", "photos": false},
    "refusal": "",
    "mqtt": {"on": false, "host": "127.0.0.1", "port": 1883, "tls": false, "user": "tray", "password": "pw",
             "name": "Den", "discovery": true}
}');
INSERT INTO sent VALUES ('discord 12', 7, '9001', 'f00d');
PRAGMA user_version = 1;
