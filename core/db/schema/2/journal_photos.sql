-- `origin` stands for the file that it was made from. The JPEGs come last, so that a scan never steps over them.
CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    origin TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    caption TEXT NOT NULL,
    thumbnail BLOB NOT NULL,
    picture BLOB NOT NULL,
    UNIQUE (entry, origin)
);
CREATE INDEX photos_by_entry ON photos (entry, id, origin, width, height, caption);

-- Those in the composer, whose entry is not saved yet.
CREATE TABLE draft_photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    origin TEXT NOT NULL UNIQUE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    caption TEXT NOT NULL,
    thumbnail BLOB NOT NULL,
    picture BLOB NOT NULL
);

-- As `importing_entries`. An import may add photos to entries that were here before it.
CREATE TABLE importing_photos (photo INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE, change_id TEXT);
