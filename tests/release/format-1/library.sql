PRAGMA journal_mode = WAL;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL DEFAULT 0,
        game TEXT NOT NULL,
        updated REAL NOT NULL,
        moves INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        winner INTEGER,
        score INTEGER,
        seats TEXT NOT NULL,
        daily TEXT NOT NULL,
        untouched INTEGER NOT NULL,
        record TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,6,'reversi',1.79818390756622576709e+09,3,0,NULL,NULL,'human,human','',0,'{
  "format": "parlour",
  "version": 1,
  "game": "reversi",
  "options": {"width": 8, "height": 8, "layout": "standard", "reverse": false},
  "seed": 1,
  "position": null,
  "tags": {"Date": "2026-12-25", "Clock": "5+3", "Seats": "human,human", "Seconds": "0", "TimeLeft": "306.0,306.0", "Helped": "yes"},
  "undone": 1,
  "pending": [],
  "events": [
    {"event": "move", "seat": 0, "move": "f5"},
    {"event": "move", "seat": 1, "move": "d6"},
    {"event": "move", "seat": 0, "move": "c3"},
    {"event": "move", "seat": 1, "move": "d3"}
  ]
}
');
INSERT INTO "games" VALUES(2,4,'four-in-a-row',1.79818390852706193926e+09,2,1,1,NULL,'human,3','',0,'{
  "format": "parlour",
  "version": 1,
  "game": "four-in-a-row",
  "options": {"width": 7, "height": 6, "connect": 4},
  "seed": 1,
  "position": null,
  "tags": {"Date": "2026-12-25", "Seats": "human,3", "Seconds": "0"},
  "undone": 0,
  "pending": [],
  "events": [
    {"event": "move", "seat": 0, "move": "4"},
    {"event": "move", "seat": 1, "move": "3"},
    {"event": "resign", "seat": 0}
  ]
}
');
CREATE TABLE results (
        game_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        options TEXT NOT NULL,
        level INTEGER,
        verdict TEXT NOT NULL,
        score INTEGER,
        helped INTEGER NOT NULL,
        name TEXT NOT NULL,
        daily TEXT NOT NULL,
        ended REAL NOT NULL,
        PRIMARY KEY (game_id, helped)
    );
INSERT INTO "results" VALUES(2,'four-in-a-row','{"connect":4,"height":6,"width":7}',3,'lost',NULL,0,'Player','',1.79818390852639842028e+09);
CREATE INDEX games_by_game ON games (game, updated);
CREATE INDEX games_untouched ON games (game) WHERE untouched;
CREATE INDEX games_listed ON games (updated, game, moves, finished, winner, score, seats, daily);
CREATE INDEX results_by_game ON results (game)
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
