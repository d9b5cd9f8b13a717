-- What the user has said of a trip. Trips that were only found are not stored. Days are ordinals, both included.
CREATE TABLE trips (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    first_day INTEGER NOT NULL,
    last_day INTEGER NOT NULL,
    -- 1 if the user chose these days. Otherwise they only say which found trip is meant.
    dated INTEGER NOT NULL,
    -- A found trip that touches these days is this one. Trimming leaves them, so that the rest is not found anew.
    first_claimed INTEGER NOT NULL,
    last_claimed INTEGER NOT NULL,
    -- Empty while it goes by its places.
    name TEXT NOT NULL,
    dismissed INTEGER NOT NULL
);

-- A payment that the user moved into a trip, or out of it.
CREATE TABLE trip_moves (
    -- A transaction's id, with no foreign key: after a file is removed and imported again, the fingerprint finds it.
    payment INTEGER PRIMARY KEY,
    fingerprint INTEGER,
    trip INTEGER NOT NULL REFERENCES trips ON DELETE CASCADE,
    included INTEGER NOT NULL
);
