CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL,
    at TEXT NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    project INTEGER,
    model TEXT,
    vector BLOB
);
CREATE INDEX notes_by_source ON notes (source);
