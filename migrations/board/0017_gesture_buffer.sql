-- The latest state of each drag that has not yet been folded into the records and the journal, by its journal entry.
CREATE TABLE gesture_buffer (entry INTEGER PRIMARY KEY, gesture BLOB NOT NULL);
