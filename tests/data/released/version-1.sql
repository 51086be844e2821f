PRAGMA application_id = 1297370693;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE change (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    account INTEGER,
    managerial INTEGER NOT NULL,          -- any manager may undo it, and nobody else
    label TEXT NOT NULL,
    made_at REAL NOT NULL
);
INSERT INTO "change" VALUES(47,1456074443980800023,1456074443980800029,0,'Rating The Substance (2024)',1797940800.0);
INSERT INTO "change" VALUES(48,1456074443980800023,1456074443980800030,0,'Rating The Substance (2024)',1797940800.0);
INSERT INTO "change" VALUES(49,1456074443980800023,1456074443980800031,0,'Rating The Substance (2024)',1797940800.0);
INSERT INTO "change" VALUES(50,1456074443980800023,1456074443980800028,1,'Importing a club sheet',1798113600.0);
INSERT INTO "change" VALUES(51,1456074443980800023,1456074443980800032,0,'Importing a Letterboxd export',1798113600.0);
INSERT INTO "change" VALUES(52,1456074443980800023,1456074443980800030,0,'Rating The Matrix (1999)',1798286400.0);
INSERT INTO "change" VALUES(53,1456074443980800023,1456074443980800029,0,'Rating Saw (2004)',1798286400.0);
INSERT INTO "change" VALUES(54,1456074443980800023,1456074443980800031,0,'Unrating Ex Machina (2014)',1798286400.0);
INSERT INTO "change" VALUES(55,1456074443980800023,1456074443980800032,0,'Listing 28 Days Later (2002)',1798286400.0);
INSERT INTO "change" VALUES(56,1456074443980800023,1456074443980800030,0,'Unlisting Amélie (2001)',1798286400.0);
INSERT INTO "change" VALUES(57,1456074443980800023,1456074443980800028,1,'Linking a name to an account',1798459200.0);
INSERT INTO "change" VALUES(58,1456074443980800023,1456074443980800028,1,'Merging Seven into Se7en (1995)',1798459200.0);
INSERT INTO "change" VALUES(59,1456074443980800023,1456074443980800028,1,'Renaming Garden Film',1798459200.0);
INSERT INTO "change" VALUES(60,1456074443980800023,1456074443980800028,1,'Renaming a member',1798459200.0);
INSERT INTO "change" VALUES(61,1456074443980800023,1456074443980800028,1,'Relinking Nosferatu (2024)',1798459200.0);
INSERT INTO "change" VALUES(62,1456074443980800023,1456074443980800028,1,'Deleting Napoleon Dynamite (2004)',1798459200.0);
INSERT INTO "change" VALUES(63,1456074443980800023,1456074443980800028,1,'Deleting a member with 2 ratings',1798459200.0);
INSERT INTO "change" VALUES(64,1456074443980800023,1456074443980800028,1,'Retiring a member',1798459200.0);
INSERT INTO "change" VALUES(65,1456074443980800023,1456074443980800029,0,'Rating Toy Story 2 (1999)',1798632000.0);
INSERT INTO "change" VALUES(66,1456074443980800023,1456074443980800030,0,'Cancelling the night of Toy Story 2 (1999)',1798632000.0);
INSERT INTO "change" VALUES(67,1456074443980800186,1456074443980800029,0,'Rating Heat (1995)',1798632000.0);
INSERT INTO "change" VALUES(68,1456074443980800186,1456074443980800191,1,'Setting the scale to 10',1798632000.0);
INSERT INTO "change" VALUES(69,1456074443980800186,1456074443980800196,0,'Rating Heat (1995)',1798632000.0);
INSERT INTO "change" VALUES(70,1456074443980800186,1456074443980800196,0,'Rating Dune (1984)',1798632000.0);
INSERT INTO "change" VALUES(71,1456074443980800023,1456074443980800030,0,'Rating The Thing (1982)',1798804800.0);
INSERT INTO "change" VALUES(72,1456074443980800023,1456074443980800031,0,'Rating The Thing (1982)',1798804800.0);
CREATE TABLE change_row (
    change INTEGER NOT NULL REFERENCES change ON DELETE CASCADE,
    table_name TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    before TEXT,
    after TEXT,
    PRIMARY KEY (change, table_name, row_id)
) WITHOUT ROWID;
INSERT INTO "change_row" VALUES(47,'member',6,'{"id":6,"server":1456074443980800023,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"active","merged_into":null,"token":"899436CCC26993F8C595D60C"}','{"id":6,"server":1456074443980800023,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"active","merged_into":null,"token":"899436CCC26993F8C595D60C"}');
INSERT INTO "change_row" VALUES(47,'sealed',1,NULL,'{"id":1,"server":1456074443980800023,"night":1,"member":6,"score":4.0,"scale":5.0,"rated_on":"2026-12-22","source":"discord","revision":48}');
INSERT INTO "change_row" VALUES(48,'member',7,'{"id":7,"server":1456074443980800023,"account":1456074443980800030,"name":"Bo","account_name":"Bo","state":"active","merged_into":null,"token":"D357E81D409BA84895055586"}','{"id":7,"server":1456074443980800023,"account":1456074443980800030,"name":"Bo","account_name":"Bo","state":"active","merged_into":null,"token":"D357E81D409BA84895055586"}');
INSERT INTO "change_row" VALUES(48,'sealed',2,NULL,'{"id":2,"server":1456074443980800023,"night":1,"member":7,"score":5.0,"scale":5.0,"rated_on":"2026-12-22","source":"discord","revision":49}');
INSERT INTO "change_row" VALUES(49,'member',17,'{"id":17,"server":1456074443980800023,"account":1456074443980800031,"name":"Cy","account_name":"Cy","state":"active","merged_into":null,"token":"53ACD9C82EDD5A418155266C"}','{"id":17,"server":1456074443980800023,"account":1456074443980800031,"name":"Cy","account_name":"Cy","state":"active","merged_into":null,"token":"53ACD9C82EDD5A418155266C"}');
INSERT INTO "change_row" VALUES(49,'sealed',3,NULL,'{"id":3,"server":1456074443980800023,"night":1,"member":17,"score":3.0,"scale":5.0,"rated_on":"2026-12-22","source":"discord","revision":50}');
INSERT INTO "change_row" VALUES(50,'film',33,'{"id":33,"server":1456074443980800023,"title":"Forrest Gump","key":"forrestgump","year":1994,"twin":0,"imdb_id":9000035,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":null}','{"id":33,"server":1456074443980800023,"title":"Forrest Gump","key":"forrestgump","year":1994,"twin":0,"imdb_id":9000035,"link_fixed":0,"watched_on":"2026-12-11","picker":3,"merged_into":null}');
INSERT INTO "change_row" VALUES(50,'member',51,'{"id":51,"server":1456074443980800023,"account":null,"name":"Kit","account_name":"Kit","state":"absent","merged_into":null,"token":"D0E73BACCE448A11A109503A"}','{"id":51,"server":1456074443980800023,"account":null,"name":"Kit","account_name":"Kit","state":"active","merged_into":null,"token":"D0E73BACCE448A11A109503A"}');
INSERT INTO "change_row" VALUES(50,'rating',65,NULL,'{"id":65,"server":1456074443980800023,"member":6,"film":33,"score":2.0,"scale":5.0,"rated_on":"2026-12-11","source":"sheet","revision":52}');
INSERT INTO "change_row" VALUES(50,'rating',66,NULL,'{"id":66,"server":1456074443980800023,"member":7,"film":33,"score":3.5,"scale":5.0,"rated_on":"2026-12-11","source":"sheet","revision":52}');
INSERT INTO "change_row" VALUES(50,'rating',67,NULL,'{"id":67,"server":1456074443980800023,"member":3,"film":33,"score":4.0,"scale":5.0,"rated_on":"2026-12-11","source":"sheet","revision":52}');
INSERT INTO "change_row" VALUES(50,'rating',68,NULL,'{"id":68,"server":1456074443980800023,"member":51,"film":33,"score":5.0,"scale":5.0,"rated_on":"2026-12-11","source":"sheet","revision":52}');
INSERT INTO "change_row" VALUES(51,'member',23,'{"id":23,"server":1456074443980800023,"account":1456074443980800032,"name":"Dee","account_name":"Dee","state":"active","merged_into":null,"token":"3C95AA443930F31162202F87"}','{"id":23,"server":1456074443980800023,"account":1456074443980800032,"name":"Dee","account_name":"Dee","state":"active","merged_into":null,"token":"3C95AA443930F31162202F87"}');
INSERT INTO "change_row" VALUES(51,'rating',69,NULL,'{"id":69,"server":1456074443980800023,"member":23,"film":34,"score":4.5,"scale":5.0,"rated_on":"2023-05-05","source":"export","revision":53}');
INSERT INTO "change_row" VALUES(51,'rating',70,NULL,'{"id":70,"server":1456074443980800023,"member":23,"film":3,"score":3.0,"scale":5.0,"rated_on":"2026-02-14","source":"export","revision":53}');
INSERT INTO "change_row" VALUES(51,'wish',5,NULL,'{"id":5,"server":1456074443980800023,"film":35,"member":23,"shared":0,"revision":53}');
INSERT INTO "change_row" VALUES(52,'forecast',40,NULL,'{"id":40,"server":1456074443980800023,"member":7,"film":8,"guess":0.851685549414077,"low":0.62968189917276,"high":1.0,"average":0.728571428571429}');
INSERT INTO "change_row" VALUES(52,'member',7,'{"id":7,"server":1456074443980800023,"account":1456074443980800030,"name":"Bo","account_name":"Bo","state":"active","merged_into":null,"token":"D357E81D409BA84895055586"}','{"id":7,"server":1456074443980800023,"account":1456074443980800030,"name":"Bo","account_name":"Bo","state":"active","merged_into":null,"token":"D357E81D409BA84895055586"}');
INSERT INTO "change_row" VALUES(52,'rating',71,NULL,'{"id":71,"server":1456074443980800023,"member":7,"film":8,"score":3.5,"scale":5.0,"rated_on":"2026-12-26","source":"discord","revision":54}');
INSERT INTO "change_row" VALUES(53,'member',6,'{"id":6,"server":1456074443980800023,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"active","merged_into":null,"token":"899436CCC26993F8C595D60C"}','{"id":6,"server":1456074443980800023,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"active","merged_into":null,"token":"899436CCC26993F8C595D60C"}');
INSERT INTO "change_row" VALUES(53,'rating',25,'{"id":25,"server":1456074443980800023,"member":6,"film":9,"score":2.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":7}','{"id":25,"server":1456074443980800023,"member":6,"film":9,"score":3.0,"scale":5.0,"rated_on":"2026-12-26","source":"discord","revision":55}');
INSERT INTO "change_row" VALUES(54,'rating',35,'{"id":35,"server":1456074443980800023,"member":17,"film":13,"score":4.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":17}',NULL);
INSERT INTO "change_row" VALUES(55,'member',23,'{"id":23,"server":1456074443980800023,"account":1456074443980800032,"name":"Dee","account_name":"Dee","state":"active","merged_into":null,"token":"3C95AA443930F31162202F87"}','{"id":23,"server":1456074443980800023,"account":1456074443980800032,"name":"Dee","account_name":"Dee","state":"active","merged_into":null,"token":"3C95AA443930F31162202F87"}');
INSERT INTO "change_row" VALUES(55,'wish',6,NULL,'{"id":6,"server":1456074443980800023,"film":36,"member":23,"shared":1,"revision":57}');
INSERT INTO "change_row" VALUES(56,'wish',4,'{"id":4,"server":1456074443980800023,"film":26,"member":7,"shared":1,"revision":38}',NULL);
INSERT INTO "change_row" VALUES(57,'member',5,'{"id":5,"server":1456074443980800023,"account":null,"name":"Wim","account_name":"Wim","state":"active","merged_into":null,"token":"66038A1AA00B918B4AD7B513"}','{"id":5,"server":1456074443980800023,"account":null,"name":"Wim","account_name":"Wim","state":"absent","merged_into":56,"token":"66038A1AA00B918B4AD7B513"}');
INSERT INTO "change_row" VALUES(57,'member',56,'{"id":56,"server":1456074443980800023,"account":1456074443980800159,"name":"Gus","account_name":"Gus","state":"absent","merged_into":null,"token":"32504E2C3E003DD7FFF126D9"}','{"id":56,"server":1456074443980800023,"account":1456074443980800159,"name":"Gus","account_name":"Gus","state":"active","merged_into":null,"token":"32504E2C3E003DD7FFF126D9"}');
INSERT INTO "change_row" VALUES(57,'member_alias',3,NULL,'{"id":3,"server":1456074443980800023,"member":56,"name":"Wim"}');
INSERT INTO "change_row" VALUES(57,'rating',5,'{"id":5,"server":1456074443980800023,"member":5,"film":1,"score":4.0,"scale":5.0,"rated_on":"2026-09-04","source":"sheet","revision":1}','{"id":5,"server":1456074443980800023,"member":56,"film":1,"score":4.0,"scale":5.0,"rated_on":"2026-09-04","source":"sheet","revision":1}');
INSERT INTO "change_row" VALUES(57,'rating',13,'{"id":13,"server":1456074443980800023,"member":5,"film":3,"score":2.5,"scale":5.0,"rated_on":"2026-10-02","source":"sheet","revision":1}','{"id":13,"server":1456074443980800023,"member":56,"film":3,"score":2.5,"scale":5.0,"rated_on":"2026-10-02","source":"sheet","revision":1}');
INSERT INTO "change_row" VALUES(57,'rating',17,'{"id":17,"server":1456074443980800023,"member":5,"film":4,"score":3.0,"scale":5.0,"rated_on":"2026-10-16","source":"sheet","revision":1}','{"id":17,"server":1456074443980800023,"member":56,"film":4,"score":3.0,"scale":5.0,"rated_on":"2026-10-16","source":"sheet","revision":1}');
INSERT INTO "change_row" VALUES(58,'film',27,'{"id":27,"server":1456074443980800023,"title":"Seven","key":"seven","year":null,"twin":0,"imdb_id":null,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":null}','{"id":27,"server":1456074443980800023,"title":"Seven","key":"seven","year":null,"twin":0,"imdb_id":null,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":28}');
INSERT INTO "change_row" VALUES(58,'film',28,'{"id":28,"server":1456074443980800023,"title":"Se7en","key":"se7en","year":1995,"twin":0,"imdb_id":9000046,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":null}','{"id":28,"server":1456074443980800023,"title":"Se7en","key":"se7en","year":1995,"twin":0,"imdb_id":9000046,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":null}');
INSERT INTO "change_row" VALUES(58,'film_alias',4,NULL,'{"id":4,"server":1456074443980800023,"film":28,"title":"Seven","key":"seven","year":null,"twin":0,"imdb_id":null}');
INSERT INTO "change_row" VALUES(58,'forecast',29,'{"id":29,"server":1456074443980800023,"member":6,"film":27,"guess":0.748817990470072,"low":0.511546882679015,"high":0.957616565326203,"average":0.735849056603774}',NULL);
INSERT INTO "change_row" VALUES(58,'forecast',30,'{"id":30,"server":1456074443980800023,"member":7,"film":27,"guess":0.777417904194518,"low":0.563352067247442,"high":0.965795840707944,"average":0.737037037037037}','{"id":30,"server":1456074443980800023,"member":7,"film":28,"guess":0.777417904194518,"low":0.563352067247442,"high":0.965795840707944,"average":0.737037037037037}');
INSERT INTO "change_row" VALUES(58,'rating',54,'{"id":54,"server":1456074443980800023,"member":6,"film":27,"score":4.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":39}',NULL);
INSERT INTO "change_row" VALUES(58,'rating',55,'{"id":55,"server":1456074443980800023,"member":7,"film":27,"score":2.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":40}','{"id":55,"server":1456074443980800023,"member":7,"film":28,"score":2.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":40}');
INSERT INTO "change_row" VALUES(59,'film',31,'{"id":31,"server":1456074443980800023,"title":"Garden Film","key":"gardenfilm","year":null,"twin":0,"imdb_id":null,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":null}','{"id":31,"server":1456074443980800023,"title":"A Year in the Garden","key":"ayearinthegarden","year":2020,"twin":0,"imdb_id":null,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":null}');
INSERT INTO "change_row" VALUES(59,'film_alias',5,NULL,'{"id":5,"server":1456074443980800023,"film":31,"title":"Garden Film","key":"gardenfilm","year":null,"twin":0,"imdb_id":null}');
INSERT INTO "change_row" VALUES(60,'member',23,'{"id":23,"server":1456074443980800023,"account":1456074443980800032,"name":"Dee","account_name":"Dee","state":"active","merged_into":null,"token":"3C95AA443930F31162202F87"}','{"id":23,"server":1456074443980800023,"account":1456074443980800032,"name":"Deirdre","account_name":"Dee","state":"active","merged_into":null,"token":"3C95AA443930F31162202F87"}');
INSERT INTO "change_row" VALUES(61,'film',29,'{"id":29,"server":1456074443980800023,"title":"Nosferatu","key":"nosferatu","year":2024,"twin":0,"imdb_id":9000002,"link_fixed":0,"watched_on":null,"picker":null,"merged_into":null}','{"id":29,"server":1456074443980800023,"title":"Nosferatu","key":"nosferatu","year":1922,"twin":0,"imdb_id":9000003,"link_fixed":1,"watched_on":null,"picker":null,"merged_into":null}');
INSERT INTO "change_row" VALUES(61,'film_alias',6,NULL,'{"id":6,"server":1456074443980800023,"film":29,"title":"Nosferatu","key":"nosferatu","year":2024,"twin":0,"imdb_id":9000002}');
INSERT INTO "change_row" VALUES(62,'forecast',34,'{"id":34,"server":1456074443980800023,"member":23,"film":30,"guess":0.613280704133498,"low":0.304403839104037,"high":0.885092345359423,"average":0.73448275862069}',NULL);
INSERT INTO "change_row" VALUES(62,'forecast',35,'{"id":35,"server":1456074443980800023,"member":17,"film":30,"guess":0.621955163630913,"low":0.3528566261107,"high":0.8587618766487,"average":0.732203389830508}',NULL);
INSERT INTO "change_row" VALUES(62,'rating',59,'{"id":59,"server":1456074443980800023,"member":23,"film":30,"score":3.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":44}',NULL);
INSERT INTO "change_row" VALUES(62,'rating',60,'{"id":60,"server":1456074443980800023,"member":17,"film":30,"score":1.5,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":45}',NULL);
INSERT INTO "change_row" VALUES(63,'forecast',19,'{"id":19,"server":1456074443980800023,"member":26,"film":6,"guess":0.793085280719245,"low":0.576991902812347,"high":0.983247453277315,"average":0.748717948717949}',NULL);
INSERT INTO "change_row" VALUES(63,'forecast',20,'{"id":20,"server":1456074443980800023,"member":26,"film":1,"guess":0.69706546204468,"low":0.442355486286289,"high":0.921210240712064,"average":0.74}',NULL);
INSERT INTO "change_row" VALUES(63,'member',26,'{"id":26,"server":1456074443980800023,"account":1456074443980800033,"name":"Eli","account_name":"Eli","state":"active","merged_into":null,"token":"BCA45B3193E24C278B5F7202"}','{"id":26,"server":1456074443980800023,"account":1456074443980800033,"name":"Eli","account_name":"Eli","state":"absent","merged_into":null,"token":"BCA45B3193E24C278B5F7202"}');
INSERT INTO "change_row" VALUES(63,'rating',40,'{"id":40,"server":1456074443980800023,"member":26,"film":6,"score":2.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":22}',NULL);
INSERT INTO "change_row" VALUES(63,'rating',41,'{"id":41,"server":1456074443980800023,"member":26,"film":1,"score":3.0,"scale":5.0,"rated_on":"2026-11-02","source":"discord","revision":23}',NULL);
INSERT INTO "change_row" VALUES(64,'member',28,'{"id":28,"server":1456074443980800023,"account":1456074443980800034,"name":"Fay","account_name":"Fay","state":"active","merged_into":null,"token":"7F73FF83ACF84B3F32CFA601"}','{"id":28,"server":1456074443980800023,"account":1456074443980800034,"name":"Fay","account_name":"Fay","state":"retired","merged_into":null,"token":"7F73FF83ACF84B3F32CFA601"}');
INSERT INTO "change_row" VALUES(65,'member',6,'{"id":6,"server":1456074443980800023,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"active","merged_into":null,"token":"899436CCC26993F8C595D60C"}','{"id":6,"server":1456074443980800023,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"active","merged_into":null,"token":"899436CCC26993F8C595D60C"}');
INSERT INTO "change_row" VALUES(65,'sealed',4,NULL,'{"id":4,"server":1456074443980800023,"night":2,"member":6,"score":2.0,"scale":5.0,"rated_on":"2026-12-30","source":"discord","revision":68}');
INSERT INTO "change_row" VALUES(66,'night',2,'{"id":2,"server":1456074443980800023,"film":37,"host":1456074443980800030,"picker":7,"started_on":"2026-12-30","deadline":1799236800.0,"channel":1456074443980800026,"message":1456074443980800180}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',11,'{"id":11,"server":1456074443980800023,"night":2,"member":3,"guess":0.749616421495489,"low":0.502852812401713,"high":0.966768397498012,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',12,'{"id":12,"server":1456074443980800023,"night":2,"member":4,"guess":0.707463372157353,"low":0.43107347231141,"high":0.950686484021782,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',13,'{"id":13,"server":1456074443980800023,"night":2,"member":6,"guess":0.760343155132524,"low":0.510154372393349,"high":0.980509283942999,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',14,'{"id":14,"server":1456074443980800023,"night":2,"member":7,"guess":0.746738895581168,"low":0.491355131855119,"high":0.971476607660091,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',15,'{"id":15,"server":1456074443980800023,"night":2,"member":17,"guess":0.726624464712272,"low":0.466077441060997,"high":0.955905845525395,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',16,'{"id":16,"server":1456074443980800023,"night":2,"member":23,"guess":0.715491233061534,"low":0.43302564748683,"high":0.964060948367273,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',17,'{"id":17,"server":1456074443980800023,"night":2,"member":28,"guess":0.743367001092402,"low":0.485165348230789,"high":0.970584455610621,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',18,'{"id":18,"server":1456074443980800023,"night":2,"member":51,"guess":0.748228231670306,"low":0.480785585775791,"high":0.983577760057479,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',19,'{"id":19,"server":1456074443980800023,"night":2,"member":56,"guess":0.717510683742647,"low":0.4494797298917,"high":0.95337792313148,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'night_guess',20,'{"id":20,"server":1456074443980800023,"night":2,"member":null,"guess":0.734775690834888,"low":0.469364382495432,"high":0.968337642173609,"average":0.744615384615385}',NULL);
INSERT INTO "change_row" VALUES(66,'sealed',4,'{"id":4,"server":1456074443980800023,"night":2,"member":6,"score":2.0,"scale":5.0,"rated_on":"2026-12-30","source":"discord","revision":68}',NULL);
INSERT INTO "change_row" VALUES(67,'forecast',41,NULL,'{"id":41,"server":1456074443980800186,"member":59,"film":38,"guess":0.807798948751642,"low":0.579186186114024,"high":1.0,"average":0.807798948751642}');
INSERT INTO "change_row" VALUES(67,'member',59,'{"id":59,"server":1456074443980800186,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"absent","merged_into":null,"token":"BEFB09729977DFC1FDCBA76E"}','{"id":59,"server":1456074443980800186,"account":1456074443980800029,"name":"Ada","account_name":"Ada","state":"active","merged_into":null,"token":"BEFB09729977DFC1FDCBA76E"}');
INSERT INTO "change_row" VALUES(67,'rating',73,NULL,'{"id":73,"server":1456074443980800186,"member":59,"film":38,"score":1.5,"scale":5.0,"rated_on":"2026-12-30","source":"discord","revision":1}');
INSERT INTO "change_row" VALUES(68,'server',1456074443980800186,'{"id":1456074443980800186,"scale":5.0,"revision":2,"linked_edition":null,"left_at":null}','{"id":1456074443980800186,"scale":10.0,"revision":2,"linked_edition":null,"left_at":null}');
INSERT INTO "change_row" VALUES(69,'forecast',42,NULL,'{"id":42,"server":1456074443980800186,"member":60,"film":38,"guess":0.390428448247986,"low":0.159657037676357,"high":0.59350728955102,"average":0.3}');
INSERT INTO "change_row" VALUES(69,'member',60,'{"id":60,"server":1456074443980800186,"account":1456074443980800196,"name":"Hal","account_name":"Hal","state":"absent","merged_into":null,"token":"71D48EC9021E8C58AB37FEE2"}','{"id":60,"server":1456074443980800186,"account":1456074443980800196,"name":"Hal","account_name":"Hal","state":"active","merged_into":null,"token":"71D48EC9021E8C58AB37FEE2"}');
INSERT INTO "change_row" VALUES(69,'rating',74,NULL,'{"id":74,"server":1456074443980800186,"member":60,"film":38,"score":8.0,"scale":10.0,"rated_on":"2026-12-30","source":"discord","revision":3}');
INSERT INTO "change_row" VALUES(70,'forecast',43,NULL,'{"id":43,"server":1456074443980800186,"member":60,"film":39,"guess":0.447888390046181,"low":0.135193992602188,"high":0.723059459796896,"average":0.55}');
INSERT INTO "change_row" VALUES(70,'member',60,'{"id":60,"server":1456074443980800186,"account":1456074443980800196,"name":"Hal","account_name":"Hal","state":"active","merged_into":null,"token":"71D48EC9021E8C58AB37FEE2"}','{"id":60,"server":1456074443980800186,"account":1456074443980800196,"name":"Hal","account_name":"Hal","state":"active","merged_into":null,"token":"71D48EC9021E8C58AB37FEE2"}');
INSERT INTO "change_row" VALUES(70,'rating',75,NULL,'{"id":75,"server":1456074443980800186,"member":60,"film":39,"score":6.5,"scale":10.0,"rated_on":"2026-12-30","source":"discord","revision":4}');
INSERT INTO "change_row" VALUES(71,'member',7,'{"id":7,"server":1456074443980800023,"account":1456074443980800030,"name":"Bo","account_name":"Bo","state":"active","merged_into":null,"token":"D357E81D409BA84895055586"}','{"id":7,"server":1456074443980800023,"account":1456074443980800030,"name":"Bo","account_name":"Bo","state":"active","merged_into":null,"token":"D357E81D409BA84895055586"}');
INSERT INTO "change_row" VALUES(71,'sealed',5,NULL,'{"id":5,"server":1456074443980800023,"night":3,"member":7,"score":4.0,"scale":5.0,"rated_on":"2027-01-01","source":"discord","revision":71}');
INSERT INTO "change_row" VALUES(72,'member',17,'{"id":17,"server":1456074443980800023,"account":1456074443980800031,"name":"Cy","account_name":"Cy","state":"active","merged_into":null,"token":"53ACD9C82EDD5A418155266C"}','{"id":17,"server":1456074443980800023,"account":1456074443980800031,"name":"Cy","account_name":"Cy","state":"active","merged_into":null,"token":"53ACD9C82EDD5A418155266C"}');
INSERT INTO "change_row" VALUES(72,'sealed',6,NULL,'{"id":6,"server":1456074443980800023,"night":3,"member":17,"score":4.5,"scale":5.0,"rated_on":"2027-01-01","source":"discord","revision":72}');
CREATE TABLE film (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    title TEXT NOT NULL,
    key TEXT NOT NULL,
    year INTEGER,
    twin INTEGER NOT NULL DEFAULT 0,      -- tells apart films of one title and year
    imdb_id INTEGER,
    link_fixed INTEGER NOT NULL DEFAULT 0,  -- a person chose the link, or chose to have none
    watched_on TEXT,
    picker INTEGER REFERENCES member ON DELETE SET NULL,
    merged_into INTEGER REFERENCES film ON DELETE CASCADE,
    UNIQUE (server, imdb_id)
);
INSERT INTO "film" VALUES(1,1456074443980800023,'Heat','heat',1995,0,9000016,0,'2026-09-04',6,NULL);
INSERT INTO "film" VALUES(2,1456074443980800023,'Alien','alien',1979,0,9000017,0,'2026-09-18',3,NULL);
INSERT INTO "film" VALUES(3,1456074443980800023,'Casablanca','casablanca',1942,0,9000057,0,'2026-10-02',4,NULL);
INSERT INTO "film" VALUES(4,1456074443980800023,'Get Out','getout',2017,0,9000054,0,'2026-10-16',7,NULL);
INSERT INTO "film" VALUES(5,1456074443980800023,'Knives Out','knivesout',2019,0,9000042,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(6,1456074443980800023,'Sinners','sinners',2025,0,9000006,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(7,1456074443980800023,'Parasite','parasite',2019,0,9000056,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(8,1456074443980800023,'The Matrix','matrix',1999,0,9000045,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(9,1456074443980800023,'Saw','saw',2004,0,9000047,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(10,1456074443980800023,'Aliens','aliens',1986,0,9000018,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(11,1456074443980800023,'Spider-Man','spiderman',2002,0,9000052,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(12,1456074443980800023,'The Thing','thing',1982,0,9000055,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(13,1456074443980800023,'Ex Machina','exmachina',2014,0,9000030,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(14,1456074443980800023,'Hoop Dreams','hoopdreams',1994,0,9000059,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(15,1456074443980800023,'Swan Song','swansong',2021,0,13207508,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(16,1456074443980800023,'Swan Song','swansong',2021,0,10832274,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(17,1456074443980800023,'Moonlight','moonlight',2016,0,NULL,1,NULL,NULL,NULL);
INSERT INTO "film" VALUES(18,1456074443980800023,'Alien 2','alien2',NULL,0,NULL,0,NULL,NULL,10);
INSERT INTO "film" VALUES(19,1456074443980800023,'Our Holiday','ourholiday',2019,0,NULL,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(20,1456074443980800023,'Spirited Away','spiritedaway',2001,0,9000036,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(21,1456074443980800023,'Cinderella','cinderella',1922,0,NULL,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(22,1456074443980800023,'Cinderella','cinderella',1922,1,NULL,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(23,1456074443980800023,'The Godfather','godfather',1972,0,9000033,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(24,1456074443980800023,'Toy Story','toystory',1995,0,9000013,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(25,1456074443980800023,'1917','1917',2019,0,9000024,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(26,1456074443980800023,'Amélie','amelie',2001,0,9000021,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(27,1456074443980800023,'Seven','seven',NULL,0,NULL,0,NULL,NULL,28);
INSERT INTO "film" VALUES(28,1456074443980800023,'Se7en','se7en',1995,0,9000046,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(29,1456074443980800023,'Nosferatu','nosferatu',1922,0,9000003,1,NULL,NULL,NULL);
INSERT INTO "film" VALUES(30,1456074443980800023,'Napoleon Dynamite','napoleondynamite',2004,0,9000043,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(31,1456074443980800023,'A Year in the Garden','ayearinthegarden',2020,0,NULL,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(32,1456074443980800023,'The Substance','substance',2024,0,9000001,0,'2026-12-22',17,NULL);
INSERT INTO "film" VALUES(33,1456074443980800023,'Forrest Gump','forrestgump',1994,0,9000035,0,'2026-12-11',3,NULL);
INSERT INTO "film" VALUES(34,1456074443980800023,'Back to the Future','backtothefuture',1985,0,9000039,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(35,1456074443980800023,'The Shawshank Redemption','shawshankredemption',1994,0,9000053,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(36,1456074443980800023,'28 Days Later','28dayslater',2002,0,9000005,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(37,1456074443980800023,'Toy Story 2','toystory2',1999,0,9000014,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(38,1456074443980800186,'Heat','heat',1995,0,9000016,0,NULL,NULL,NULL);
INSERT INTO "film" VALUES(39,1456074443980800186,'Dune','dune',1984,0,9000027,0,NULL,NULL,NULL);
CREATE TABLE film_alias (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    title TEXT NOT NULL,
    key TEXT NOT NULL,
    year INTEGER,
    twin INTEGER NOT NULL,
    imdb_id INTEGER
);
INSERT INTO "film_alias" VALUES(1,1456074443980800023,17,'Moonlight','moonlight',2016,0,9000025);
INSERT INTO "film_alias" VALUES(2,1456074443980800023,10,'Alien 2','alien2',NULL,0,NULL);
INSERT INTO "film_alias" VALUES(3,1456074443980800023,19,'Our Holliday','ourholliday',NULL,0,NULL);
INSERT INTO "film_alias" VALUES(4,1456074443980800023,28,'Seven','seven',NULL,0,NULL);
INSERT INTO "film_alias" VALUES(5,1456074443980800023,31,'Garden Film','gardenfilm',NULL,0,NULL);
INSERT INTO "film_alias" VALUES(6,1456074443980800023,29,'Nosferatu','nosferatu',2024,0,9000002);
CREATE TABLE forecast (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    guess REAL NOT NULL,
    low REAL NOT NULL,
    high REAL NOT NULL,
    average REAL NOT NULL,
    UNIQUE (film, member)
);
INSERT INTO "forecast" VALUES(1,1456074443980800023,6,6,7.46648760526395505188e-01,5.16846563449428808567e-01,9.48874693954126158246e-01,7.52380952380952372493e-01);
INSERT INTO "forecast" VALUES(2,1456074443980800023,6,7,8.42069769740004470115e-01,6.28521772512380283437e-01,1.0,7.63636363636363668661e-01);
INSERT INTO "forecast" VALUES(3,1456074443980800023,6,8,8.63699933643326311916e-01,6.60848596777157903936e-01,1.0,7.69565217391304345895e-01);
INSERT INTO "forecast" VALUES(4,1456074443980800023,6,9,7.73774741519299924519e-01,5.59659899036725416721e-01,9.62195802903965557995e-01,7.7083333333333337034e-01);
INSERT INTO "forecast" VALUES(5,1456074443980800023,6,10,7.93761506861260679457e-01,5.58954776957709231766e-01,1.0,7.55999999999999894306e-01);
INSERT INTO "forecast" VALUES(6,1456074443980800023,7,6,0.817173919568415,5.9230173180470213623e-01,1.0,7.57692307692307664979e-01);
INSERT INTO "forecast" VALUES(7,1456074443980800023,7,7,8.27580075695623862408e-01,6.14506707613878822016e-01,1.0,7.59259259259259300378e-01);
INSERT INTO "forecast" VALUES(8,1456074443980800023,7,9,6.26436336752160816132e-01,3.7566094303909997043e-01,8.47118683219654333704e-01,7.64285714285714234961e-01);
INSERT INTO "forecast" VALUES(9,1456074443980800023,7,11,7.1002868019633158525e-01,4.74415938437949380457e-01,9.17367892943707907704e-01,7.62068965517241347917e-01);
INSERT INTO "forecast" VALUES(10,1456074443980800023,17,6,0.790814678669637,5.73236297028792196606e-01,9.82283654513580350986e-01,7.56666666666666598572e-01);
INSERT INTO "forecast" VALUES(11,1456074443980800023,17,8,7.79225763436641849501e-01,5.63945306808262492026e-01,9.68672565269615648553e-01,7.54838709677419283927e-01);
INSERT INTO "forecast" VALUES(12,1456074443980800023,17,1,7.32825941875293151994e-01,0.516518576408721,9.23176423485876695984e-01,0.7625);
INSERT INTO "forecast" VALUES(13,1456074443980800023,17,12,7.68676566628112789558e-01,5.4314664730752060251e-01,9.67142895630233923043e-01,7.63636363636363668661e-01);
INSERT INTO "forecast" VALUES(14,1456074443980800023,17,13,7.14181641083272866765e-01,4.77354591469997702191e-01,0.922589444742955,7.58823529411764674534e-01);
INSERT INTO "forecast" VALUES(15,1456074443980800023,17,14,7.66212218999063554569e-01,5.41160616746970912771e-01,9.64257628980905057147e-01,0.76);
INSERT INTO "forecast" VALUES(16,1456074443980800023,23,6,0.775608579304765,5.62951559932277523223e-01,0.962746756352554,7.63888888888888839545e-01);
INSERT INTO "forecast" VALUES(17,1456074443980800023,23,2,8.4070169563378482902e-01,6.45835862610743105527e-01,1.0,7.67567567567567499153e-01);
INSERT INTO "forecast" VALUES(18,1456074443980800023,23,9,6.25387165473816120098e-01,3.73082437479804629454e-01,8.47415326108546196337e-01,7.63157894736842146166e-01);
INSERT INTO "forecast" VALUES(21,1456074443980800023,28,7,8.09952895281352835965e-01,5.86061541740425462343e-01,1.0,7.36585365853658635693e-01);
INSERT INTO "forecast" VALUES(22,1456074443980800023,28,2,8.09599217434878393184e-01,5.92471639407105898911e-01,1.0,7.42857142857142882519e-01);
INSERT INTO "forecast" VALUES(23,1456074443980800023,6,15,6.77305634963966229911e-01,0.418680236192126,9.04895985883185649534e-01,7.44186046511627896649e-01);
INSERT INTO "forecast" VALUES(24,1456074443980800023,6,16,7.1693482833881749805e-01,4.65686217522528866918e-01,9.38033605857151564499e-01,7.45454545454545369764e-01);
INSERT INTO "forecast" VALUES(25,1456074443980800023,7,16,6.16924105480716633564e-01,3.60068973536339487218e-01,8.42956621591768540113e-01,0.74);
INSERT INTO "forecast" VALUES(26,1456074443980800023,17,17,7.10168930708687917707e-01,4.75586354621798601538e-01,9.16601597665150480409e-01,7.36956521739130399062e-01);
INSERT INTO "forecast" VALUES(27,1456074443980800023,23,10,0.684565701800219,3.96198896242056675109e-01,0.938328490691402,7.29787234042553079049e-01);
INSERT INTO "forecast" VALUES(28,1456074443980800023,7,19,7.43182720988129319472e-01,5.17490142043337542077e-01,9.41792190459546096903e-01,7.29166666666666629659e-01);
INSERT INTO "forecast" VALUES(30,1456074443980800023,7,28,7.77417904194517506155e-01,5.6335206724744235629e-01,9.65795840707943664682e-01,7.3703703703703693506e-01);
INSERT INTO "forecast" VALUES(31,1456074443980800023,6,28,0.807062258353583,5.81744543108298817202e-01,1.0,7.3090909090909084167e-01);
INSERT INTO "forecast" VALUES(32,1456074443980800023,17,28,8.37229629291242560817e-01,6.13387655279000520991e-01,1.0,7.35714285714285654016e-01);
INSERT INTO "forecast" VALUES(33,1456074443980800023,23,29,5.82837647502257860665e-01,2.65149088584200276486e-01,8.62403579350148552506e-01,7.33333333333333281522e-01);
INSERT INTO "forecast" VALUES(36,1456074443980800023,7,31,7.25824144364515366767e-01,0.472381445839956,9.48853719066127698766e-01,7.24999999999999866773e-01);
INSERT INTO "forecast" VALUES(37,1456074443980800023,6,32,0.684369033548461,0.434377811979957,0.904361308528744,0.724590163934426);
INSERT INTO "forecast" VALUES(38,1456074443980800023,7,32,0.660686816487451,0.396850550921258,0.892862730185701,0.724590163934426);
INSERT INTO "forecast" VALUES(39,1456074443980800023,17,32,0.618688607789947,0.332533544570481,0.870505063423077,0.724590163934426);
INSERT INTO "forecast" VALUES(40,1456074443980800023,7,8,8.51685549414076703556e-01,6.29681899172759629301e-01,1.0,7.28571428571428536535e-01);
INSERT INTO "forecast" VALUES(41,1456074443980800186,59,38,8.07798948751642487131e-01,0.579186186114024,1.0,8.07798948751642487131e-01);
INSERT INTO "forecast" VALUES(42,1456074443980800186,60,38,3.90428448247986281671e-01,1.59657037676357443922e-01,5.93507289551019612261e-01,0.3);
INSERT INTO "forecast" VALUES(43,1456074443980800186,60,39,4.47888390046181361636e-01,1.35193992602188062246e-01,7.2305945979689556502e-01,0.55);
CREATE TABLE member (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    account INTEGER,                      -- NULL for a plain name from a sheet
    name TEXT NOT NULL,
    account_name TEXT,                    -- as last seen, so that a manager's renaming lasts
    state TEXT NOT NULL DEFAULT 'absent' CHECK (state IN ('active', 'retired', 'absent')),
    merged_into INTEGER REFERENCES member ON DELETE CASCADE,
    token TEXT NOT NULL DEFAULT (hex(randomblob(12))),  -- finds the member again in a backup
    UNIQUE (server, account)
);
INSERT INTO "member" VALUES(1,1456074443980800023,NULL,'Augusta','Augusta','absent',6,'690D6CB8A6F7820D19BE2E56');
INSERT INTO "member" VALUES(2,1456074443980800023,NULL,'Bo','Bo','absent',7,'1B29D8598F3F4CA8A50C6F24');
INSERT INTO "member" VALUES(3,1456074443980800023,NULL,'Zoë','Zoë','active',NULL,'19E13B1EC6BE99F0C8E42673');
INSERT INTO "member" VALUES(4,1456074443980800023,NULL,'Old Tom','Old Tom','retired',NULL,'F23F4B6FCB0F8F3B2B594671');
INSERT INTO "member" VALUES(5,1456074443980800023,NULL,'Wim','Wim','absent',56,'66038A1AA00B918B4AD7B513');
INSERT INTO "member" VALUES(6,1456074443980800023,1456074443980800029,'Ada','Ada','active',NULL,'899436CCC26993F8C595D60C');
INSERT INTO "member" VALUES(7,1456074443980800023,1456074443980800030,'Bo','Bo','active',NULL,'D357E81D409BA84895055586');
INSERT INTO "member" VALUES(17,1456074443980800023,1456074443980800031,'Cy','Cy','active',NULL,'53ACD9C82EDD5A418155266C');
INSERT INTO "member" VALUES(23,1456074443980800023,1456074443980800032,'Deirdre','Dee','active',NULL,'3C95AA443930F31162202F87');
INSERT INTO "member" VALUES(26,1456074443980800023,1456074443980800033,'Eli','Eli','absent',NULL,'BCA45B3193E24C278B5F7202');
INSERT INTO "member" VALUES(28,1456074443980800023,1456074443980800034,'Fay','Fay','retired',NULL,'7F73FF83ACF84B3F32CFA601');
INSERT INTO "member" VALUES(51,1456074443980800023,NULL,'Kit','Kit','active',NULL,'D0E73BACCE448A11A109503A');
INSERT INTO "member" VALUES(56,1456074443980800023,1456074443980800159,'Gus','Gus','active',NULL,'32504E2C3E003DD7FFF126D9');
INSERT INTO "member" VALUES(59,1456074443980800186,1456074443980800029,'Ada','Ada','active',NULL,'BEFB09729977DFC1FDCBA76E');
INSERT INTO "member" VALUES(60,1456074443980800186,1456074443980800196,'Hal','Hal','active',NULL,'71D48EC9021E8C58AB37FEE2');
CREATE TABLE member_alias (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    name TEXT NOT NULL,
    UNIQUE (server, name)
);
INSERT INTO "member_alias" VALUES(1,1456074443980800023,6,'Augusta');
INSERT INTO "member_alias" VALUES(2,1456074443980800023,7,'Bo');
INSERT INTO "member_alias" VALUES(3,1456074443980800023,56,'Wim');
CREATE TABLE night (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    film INTEGER NOT NULL UNIQUE REFERENCES film ON DELETE CASCADE,
    host INTEGER,                         -- an account
    picker INTEGER REFERENCES member ON DELETE SET NULL,
    started_on TEXT NOT NULL,
    deadline REAL NOT NULL,
    channel INTEGER,
    message INTEGER
);
INSERT INTO "night" VALUES(3,1456074443980800023,12,1456074443980800029,7,'2027-01-01',1798977600.0,1456074443980800026,1456074443980800202);
CREATE TABLE night_guess (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    night INTEGER NOT NULL REFERENCES night ON DELETE CASCADE,
    member INTEGER REFERENCES member ON DELETE CASCADE,  -- NULL stands for any newcomer
    guess REAL NOT NULL,
    low REAL NOT NULL,
    high REAL NOT NULL,
    average REAL NOT NULL,
    UNIQUE (night, member)
);
INSERT INTO "night_guess" VALUES(21,1456074443980800023,3,3,7.28873990088935164166e-01,4.87829949319111777494e-01,9.40992745966379828814e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(22,1456074443980800023,3,4,0.683811569446499,4.12340653756963937404e-01,9.22705975253289900628e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(23,1456074443980800023,3,6,7.3883704578172915145e-01,4.93654905579421265926e-01,9.54597329159760144001e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(24,1456074443980800023,3,7,0.723035413741373,4.72519025185208441097e-01,9.43489835670797916122e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(25,1456074443980800023,3,17,6.77570489399205055924e-01,4.16610475056228946044e-01,9.07215302021024072587e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(26,1456074443980800023,3,23,6.83065703760214359974e-01,4.03560677284199809111e-01,9.29030127059107146969e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(27,1456074443980800023,3,28,7.15045747731100855837e-01,4.61506230859446753278e-01,9.38160522578156519379e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(28,1456074443980800023,3,51,7.22194077713561255471e-01,4.585636883515138984e-01,9.54188820352162903049e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(29,1456074443980800023,3,56,6.89949084464311579445e-01,4.25798283112036379804e-01,9.22401789654313741806e-01,7.44615384615384678923e-01);
INSERT INTO "night_guess" VALUES(30,1456074443980800023,3,NULL,7.08393694245076921411e-01,4.47660295143680553309e-01,9.37839085454305720901e-01,7.44615384615384678923e-01);
CREATE TABLE rating (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    score REAL NOT NULL,
    scale REAL NOT NULL CHECK (scale > 0 AND score BETWEEN 0 AND scale),
    rated_on TEXT,
    source TEXT NOT NULL CHECK (source IN ('discord', 'sheet', 'export')),
    revision INTEGER NOT NULL,            -- the server's, when this was written
    UNIQUE (film, member)
);
INSERT INTO "rating" VALUES(1,1456074443980800023,6,1,4.0,5.0,'2026-09-04','sheet',1);
INSERT INTO "rating" VALUES(2,1456074443980800023,7,1,4.5,5.0,'2026-09-04','sheet',1);
INSERT INTO "rating" VALUES(3,1456074443980800023,3,1,3.0,5.0,'2026-09-04','sheet',1);
INSERT INTO "rating" VALUES(4,1456074443980800023,4,1,2.0,5.0,'2026-09-04','sheet',1);
INSERT INTO "rating" VALUES(5,1456074443980800023,56,1,4.0,5.0,'2026-09-04','sheet',1);
INSERT INTO "rating" VALUES(6,1456074443980800023,6,2,5.0,5.0,'2026-09-18','sheet',1);
INSERT INTO "rating" VALUES(7,1456074443980800023,7,2,4.0,5.0,'2026-09-18','sheet',1);
INSERT INTO "rating" VALUES(8,1456074443980800023,3,2,4.5,5.0,'2026-09-18','sheet',1);
INSERT INTO "rating" VALUES(9,1456074443980800023,4,2,3.5,5.0,'2026-09-18','sheet',1);
INSERT INTO "rating" VALUES(10,1456074443980800023,6,3,3.5,5.0,'2026-10-02','sheet',1);
INSERT INTO "rating" VALUES(11,1456074443980800023,3,3,5.0,5.0,'2026-10-02','sheet',1);
INSERT INTO "rating" VALUES(12,1456074443980800023,4,3,4.0,5.0,'2026-10-02','sheet',1);
INSERT INTO "rating" VALUES(13,1456074443980800023,56,3,2.5,5.0,'2026-10-02','sheet',1);
INSERT INTO "rating" VALUES(14,1456074443980800023,6,4,4.5,5.0,'2026-10-16','sheet',1);
INSERT INTO "rating" VALUES(15,1456074443980800023,7,4,5.0,5.0,'2026-10-16','sheet',1);
INSERT INTO "rating" VALUES(16,1456074443980800023,3,4,4.0,5.0,'2026-10-16','sheet',1);
INSERT INTO "rating" VALUES(17,1456074443980800023,56,4,3.0,5.0,'2026-10-16','sheet',1);
INSERT INTO "rating" VALUES(18,1456074443980800023,6,5,4.0,5.0,NULL,'sheet',1);
INSERT INTO "rating" VALUES(19,1456074443980800023,7,5,3.0,5.0,NULL,'sheet',1);
INSERT INTO "rating" VALUES(20,1456074443980800023,3,5,3.5,5.0,NULL,'sheet',1);
INSERT INTO "rating" VALUES(21,1456074443980800023,4,5,2.5,5.0,NULL,'sheet',1);
INSERT INTO "rating" VALUES(22,1456074443980800023,6,6,5.0,5.0,'2026-11-02','discord',4);
INSERT INTO "rating" VALUES(23,1456074443980800023,6,7,4.5,5.0,'2026-11-02','discord',5);
INSERT INTO "rating" VALUES(24,1456074443980800023,6,8,4.0,5.0,'2026-11-02','discord',6);
INSERT INTO "rating" VALUES(25,1456074443980800023,6,9,3.0,5.0,'2026-12-26','discord',55);
INSERT INTO "rating" VALUES(26,1456074443980800023,6,10,4.0,5.0,'2026-11-02','discord',8);
INSERT INTO "rating" VALUES(27,1456074443980800023,7,6,4.0,5.0,'2026-11-02','discord',9);
INSERT INTO "rating" VALUES(28,1456074443980800023,7,7,9.0,10.0,'2026-11-02','discord',10);
INSERT INTO "rating" VALUES(29,1456074443980800023,7,9,3.5,5.0,'2026-11-02','discord',11);
INSERT INTO "rating" VALUES(30,1456074443980800023,7,11,3.0,5.0,'2026-11-02','discord',12);
INSERT INTO "rating" VALUES(31,1456074443980800023,17,6,3.5,5.0,'2026-11-02','discord',13);
INSERT INTO "rating" VALUES(32,1456074443980800023,17,8,5.0,5.0,'2026-11-02','discord',14);
INSERT INTO "rating" VALUES(33,1456074443980800023,17,1,4.0,5.0,'2026-11-02','discord',15);
INSERT INTO "rating" VALUES(34,1456074443980800023,17,12,3.0,5.0,'2026-11-02','discord',16);
INSERT INTO "rating" VALUES(36,1456074443980800023,17,14,4.5,5.0,'2026-11-02','discord',18);
INSERT INTO "rating" VALUES(37,1456074443980800023,23,6,4.5,5.0,'2026-11-02','discord',19);
INSERT INTO "rating" VALUES(38,1456074443980800023,23,2,3.0,5.0,'2026-11-02','discord',20);
INSERT INTO "rating" VALUES(39,1456074443980800023,23,9,1.0,5.0,'2026-11-02','discord',21);
INSERT INTO "rating" VALUES(42,1456074443980800023,28,7,5.0,5.0,'2026-11-02','discord',24);
INSERT INTO "rating" VALUES(43,1456074443980800023,28,2,4.0,5.0,'2026-11-02','discord',25);
INSERT INTO "rating" VALUES(44,1456074443980800023,6,15,4.0,5.0,'2026-11-02','discord',26);
INSERT INTO "rating" VALUES(45,1456074443980800023,6,16,2.5,5.0,'2026-11-02','discord',27);
INSERT INTO "rating" VALUES(46,1456074443980800023,7,16,3.0,5.0,'2026-11-02','discord',28);
INSERT INTO "rating" VALUES(47,1456074443980800023,17,17,2.0,5.0,'2026-11-02','discord',29);
INSERT INTO "rating" VALUES(48,1456074443980800023,23,10,3.5,5.0,'2026-11-02','discord',31);
INSERT INTO "rating" VALUES(49,1456074443980800023,7,19,5.0,5.0,'2026-11-02','discord',33);
INSERT INTO "rating" VALUES(50,1456074443980800023,17,20,5.0,5.0,'2024-03-09','export',36);
INSERT INTO "rating" VALUES(51,1456074443980800023,17,21,2.0,5.0,'2025-01-20','export',36);
INSERT INTO "rating" VALUES(52,1456074443980800023,17,22,3.5,5.0,'2025-01-21','export',36);
INSERT INTO "rating" VALUES(53,1456074443980800023,17,2,4.5,5.0,'2025-07-04','export',36);
INSERT INTO "rating" VALUES(55,1456074443980800023,7,28,2.0,5.0,'2026-11-02','discord',40);
INSERT INTO "rating" VALUES(56,1456074443980800023,6,28,5.0,5.0,'2026-11-02','discord',41);
INSERT INTO "rating" VALUES(57,1456074443980800023,17,28,3.0,5.0,'2026-11-02','discord',42);
INSERT INTO "rating" VALUES(58,1456074443980800023,23,29,4.0,5.0,'2026-11-02','discord',43);
INSERT INTO "rating" VALUES(61,1456074443980800023,7,31,3.5,5.0,'2026-11-02','discord',46);
INSERT INTO "rating" VALUES(62,1456074443980800023,6,32,4.0,5.0,'2026-12-22','discord',51);
INSERT INTO "rating" VALUES(63,1456074443980800023,7,32,5.0,5.0,'2026-12-22','discord',51);
INSERT INTO "rating" VALUES(64,1456074443980800023,17,32,3.0,5.0,'2026-12-22','discord',51);
INSERT INTO "rating" VALUES(65,1456074443980800023,6,33,2.0,5.0,'2026-12-11','sheet',52);
INSERT INTO "rating" VALUES(66,1456074443980800023,7,33,3.5,5.0,'2026-12-11','sheet',52);
INSERT INTO "rating" VALUES(67,1456074443980800023,3,33,4.0,5.0,'2026-12-11','sheet',52);
INSERT INTO "rating" VALUES(68,1456074443980800023,51,33,5.0,5.0,'2026-12-11','sheet',52);
INSERT INTO "rating" VALUES(69,1456074443980800023,23,34,4.5,5.0,'2023-05-05','export',53);
INSERT INTO "rating" VALUES(70,1456074443980800023,23,3,3.0,5.0,'2026-02-14','export',53);
INSERT INTO "rating" VALUES(71,1456074443980800023,7,8,3.5,5.0,'2026-12-26','discord',54);
INSERT INTO "rating" VALUES(73,1456074443980800186,59,38,1.5,5.0,'2026-12-30','discord',1);
INSERT INTO "rating" VALUES(74,1456074443980800186,60,38,8.0,10.0,'2026-12-30','discord',3);
INSERT INTO "rating" VALUES(75,1456074443980800186,60,39,6.5,10.0,'2026-12-30','discord',4);
CREATE TABLE sealed (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    night INTEGER NOT NULL REFERENCES night ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    score REAL NOT NULL,
    scale REAL NOT NULL CHECK (scale > 0 AND score BETWEEN 0 AND scale),
    rated_on TEXT,
    source TEXT NOT NULL,
    revision INTEGER NOT NULL,
    UNIQUE (night, member)
);
INSERT INTO "sealed" VALUES(5,1456074443980800023,3,7,4.0,5.0,'2027-01-01','discord',71);
INSERT INTO "sealed" VALUES(6,1456074443980800023,3,17,4.5,5.0,'2027-01-01','discord',72);
CREATE TABLE server (
    id INTEGER PRIMARY KEY,
    scale REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,  -- counts changes, so that caches know they are stale
    linked_edition REAL,                  -- the catalogue that its films were last matched with
    left_at REAL
);
INSERT INTO "server" VALUES(1456074443980800023,5.0,72,NULL,NULL);
INSERT INTO "server" VALUES(1456074443980800186,10.0,4,NULL,NULL);
CREATE TABLE stash (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    account INTEGER NOT NULL,
    expires_at REAL NOT NULL,
    text TEXT NOT NULL,
    file BLOB
);
INSERT INTO "stash" VALUES(20,1456074443980800023,1456074443980800032,1800878400.0,'watchlist add|1|1456074443980800032|0||film=28%20Days%20Later%20%28as%20typed%29|instead_of=55',NULL);
INSERT INTO "stash" VALUES(21,1456074443980800186,1456074443980800029,1801224000.0,'rate|1|1456074443980800029|0||film=Heat%20%28as%20typed%29|rating=1.5/5|instead_of=67',NULL);
INSERT INTO "stash" VALUES(22,1456074443980800186,1456074443980800196,1801224000.0,'rate|1|1456074443980800196|0||film=Dune%20%281984%29%20%28as%20typed%29|rating=6.5/10|instead_of=70',NULL);
INSERT INTO "stash" VALUES(23,1456074443980800023,1456074443980800032,1801396800.0,'rate|2|1456074443980800032|0||film=A%20Film%20Nobody%20Knows%20%28as%20typed%29|rating=1/5',NULL);
INSERT INTO "stash" VALUES(24,1456074443980800023,1456074443980800032,1801396800.0,'rate|2|1456074443980800032|0||film=A%20Film%20Nobody%20Knows%20%28as%20typed%29|rating=2/5',NULL);
INSERT INTO "stash" VALUES(25,1456074443980800023,1456074443980800032,1801396800.0,'rate|2|1456074443980800032|0||film=A%20Film%20Nobody%20Knows%20%28as%20typed%29|rating=3/5',NULL);
INSERT INTO "stash" VALUES(26,1456074443980800023,1456074443980800032,1801396800.0,'rate|2|1456074443980800032|0||film=A%20Film%20Nobody%20Knows%20%28as%20typed%29|rating=4/5',NULL);
INSERT INTO "stash" VALUES(27,1456074443980800023,1456074443980800032,1801396800.0,'rate|2|1456074443980800032|0||film=A%20Film%20Nobody%20Knows%20%28as%20typed%29|rating=5/5',NULL);
INSERT INTO "stash" VALUES(28,1456074443980800023,1456074443980800032,1801396800.0,'rate|2|1456074443980800032|0|rating|film=A%20Film%20Nobody%20Knows%20%28as%20typed%29',NULL);
INSERT INTO "stash" VALUES(29,1456074443980800023,1456074443980800034,1798808400.0,'ratings.csv',X'446174652C4E616D652C596561722C4C6574746572626F7864205552492C526174696E670A323032362D30382D30382C57414C4CC2B7452C323030382C68747470733A2F2F626F78642E69742F30323030382C34');
CREATE TABLE wish (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    member INTEGER REFERENCES member ON DELETE CASCADE,
    shared INTEGER NOT NULL,              -- on the server's list, not the member's own
    revision INTEGER NOT NULL
);
INSERT INTO "wish" VALUES(1,1456074443980800023,23,17,0,36);
INSERT INTO "wish" VALUES(2,1456074443980800023,24,17,0,36);
INSERT INTO "wish" VALUES(3,1456074443980800023,25,6,1,37);
INSERT INTO "wish" VALUES(5,1456074443980800023,35,23,0,53);
INSERT INTO "wish" VALUES(6,1456074443980800023,36,23,1,57);
CREATE INDEX member_merged ON member (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX film_key ON film (server, key);
CREATE INDEX film_picker ON film (picker) WHERE picker IS NOT NULL;
CREATE INDEX film_merged ON film (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX film_alias_key ON film_alias (server, key);
CREATE INDEX film_alias_film ON film_alias (film);
CREATE INDEX rating_server ON rating (server);
CREATE INDEX rating_member ON rating (member);
CREATE INDEX forecast_server ON forecast (server, member);
CREATE UNIQUE INDEX wish_once ON wish (film, iif(shared, 0, member));
CREATE INDEX wish_server ON wish (server, shared, member);
CREATE INDEX night_server ON night (server);
CREATE INDEX change_server ON change (server, account);
CREATE INDEX stash_expiry ON stash (expires_at);
CREATE VIEW shelf AS
SELECT * FROM film
WHERE EXISTS (SELECT 1 FROM rating WHERE rating.film = film.id)
   OR EXISTS (SELECT 1 FROM wish WHERE wish.film = film.id)
   OR EXISTS (SELECT 1 FROM night WHERE night.film = film.id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('stash',29);
INSERT INTO "sqlite_sequence" VALUES('change',72);
INSERT INTO "sqlite_sequence" VALUES('member',64);
INSERT INTO "sqlite_sequence" VALUES('film',39);
INSERT INTO "sqlite_sequence" VALUES('rating',75);
INSERT INTO "sqlite_sequence" VALUES('member_alias',3);
INSERT INTO "sqlite_sequence" VALUES('forecast',43);
INSERT INTO "sqlite_sequence" VALUES('film_alias',6);
INSERT INTO "sqlite_sequence" VALUES('wish',6);
INSERT INTO "sqlite_sequence" VALUES('night',3);
INSERT INTO "sqlite_sequence" VALUES('night_guess',30);
INSERT INTO "sqlite_sequence" VALUES('sealed',6);
COMMIT;
