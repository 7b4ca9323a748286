-- A database that the release at 4f4574e wrote while simulated players raced. Never edit it.

CREATE TABLE schema_versions (version INTEGER PRIMARY KEY);
CREATE TABLE races (id BIGINT PRIMARY KEY, guild_id BIGINT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, controls TEXT NOT NULL, seed BIGINT NOT NULL, layout TEXT NOT NULL, started_at BIGINT NOT NULL, outcome TEXT, counted INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'race', event_id BIGINT);
CREATE TABLE results (race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE, seat INTEGER NOT NULL, guild_id BIGINT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, started_at BIGINT NOT NULL, user_id BIGINT, name TEXT NOT NULL, place INTEGER, time_ms INTEGER, steps INTEGER NOT NULL, taps INTEGER NOT NULL, beat_agent INTEGER NOT NULL, left_early INTEGER NOT NULL, inputs TEXT NOT NULL, counted INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'race', start_ms INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (race_id, seat));
CREATE TABLE members (guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, name TEXT NOT NULL, hidden INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (guild_id, user_id));
CREATE TABLE rating_changes (race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE, seat INTEGER NOT NULL, guild_id BIGINT NOT NULL, turn BIGINT NOT NULL, started_at BIGINT NOT NULL, counted INTEGER NOT NULL DEFAULT 1, user_id BIGINT, finish INTEGER NOT NULL, old_mu DOUBLE PRECISION NOT NULL, old_sigma DOUBLE PRECISION NOT NULL, mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL, points INTEGER NOT NULL, alias BIGINT, keeps_gain INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (race_id, seat));
CREATE TABLE ratings (guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, started_at BIGINT NOT NULL, mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL, points INTEGER NOT NULL, PRIMARY KEY (guild_id, user_id));
CREATE TABLE daily_mazes (day INTEGER PRIMARY KEY, seed BIGINT NOT NULL, layout TEXT NOT NULL);
CREATE TABLE daily_attempts (user_id BIGINT NOT NULL, day INTEGER NOT NULL, guild_id BIGINT NOT NULL, race_id BIGINT NOT NULL, started_at BIGINT NOT NULL, closed INTEGER NOT NULL DEFAULT 0, counted INTEGER NOT NULL DEFAULT 1, time_ms INTEGER, extra_taps INTEGER, medal INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (user_id, day));
CREATE TABLE spent_attempts (day INTEGER NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (day, mark));
CREATE TABLE departures (guild_id BIGINT PRIMARY KEY, departed_at BIGINT NOT NULL);
CREATE TABLE chats (guild_id BIGINT PRIMARY KEY);
CREATE TABLE level_changes (race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE, seat INTEGER NOT NULL, guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, mode TEXT NOT NULL, turn INTEGER NOT NULL, started_at BIGINT NOT NULL, counted INTEGER NOT NULL DEFAULT 1, raced_level INTEGER NOT NULL, won INTEGER NOT NULL, old_level INTEGER NOT NULL, level INTEGER NOT NULL, moves INTEGER NOT NULL, PRIMARY KEY (race_id, seat));
CREATE TABLE cups (id BIGINT PRIMARY KEY, guild_id BIGINT NOT NULL, channel_id BIGINT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, seed BIGINT NOT NULL, rounds INTEGER NOT NULL, phase TEXT NOT NULL, round INTEGER NOT NULL, deadline BIGINT NOT NULL, is_over INTEGER NOT NULL DEFAULT 0, final_id BIGINT);
CREATE TABLE cup_entrants (cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE, user_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, name TEXT NOT NULL, entered_by BIGINT NOT NULL, is_host INTEGER NOT NULL DEFAULT 0, playing INTEGER NOT NULL DEFAULT 1, checked_in INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (cup_id, user_id));
CREATE TABLE cup_runs (cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE, round INTEGER NOT NULL, user_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, race_id BIGINT NOT NULL, attempt INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (cup_id, round, user_id));
CREATE TABLE cup_wins (race_id BIGINT PRIMARY KEY REFERENCES races (id) ON DELETE CASCADE, cup_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, won_at BIGINT NOT NULL);
CREATE TABLE server_defaults (guild_id BIGINT PRIMARY KEY, difficulty TEXT NOT NULL, mode TEXT NOT NULL, language TEXT NOT NULL DEFAULT '');
CREATE TABLE morning_posts (guild_id BIGINT PRIMARY KEY, channel_id BIGINT NOT NULL, hour INTEGER NOT NULL, time_zone TEXT NOT NULL, due_at BIGINT NOT NULL, last_day INTEGER NOT NULL DEFAULT 1, first_try_at BIGINT NOT NULL DEFAULT 0, claim BIGINT NOT NULL DEFAULT 0, refusal INTEGER);
CREATE TABLE champion_roles (guild_id BIGINT PRIMARY KEY, role_id BIGINT NOT NULL, refusal INTEGER);
CREATE TABLE role_holders (guild_id BIGINT NOT NULL, role_id BIGINT NOT NULL, user_id BIGINT NOT NULL, settled INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (guild_id, role_id, user_id));
CREATE INDEX races_by_guild ON races (guild_id, id);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX hidden_members ON members (guild_id, user_id) WHERE hidden = 1;
CREATE INDEX rating_changes_in_turn ON rating_changes (guild_id, turn);
CREATE INDEX rating_changes_by_user ON rating_changes (user_id, guild_id, turn);
CREATE INDEX daily_attempts_by_day ON daily_attempts (day, time_ms);
CREATE INDEX daily_attempts_by_guild ON daily_attempts (guild_id, user_id, day, time_ms, medal, counted);
CREATE INDEX results_by_player ON results (guild_id, mode, difficulty, user_id, time_ms, place, started_at, counted, kind, race_id) WHERE user_id IS NOT NULL;
CREATE INDEX wins_by_player ON results (guild_id, mode, difficulty, place, user_id, started_at, counted, kind) WHERE user_id IS NOT NULL AND place = 1;
CREATE INDEX results_by_time ON results (guild_id, mode, difficulty, time_ms, counted, kind, user_id, race_id, place) WHERE user_id IS NOT NULL AND time_ms IS NOT NULL;
CREATE INDEX races_by_event ON races (event_id) WHERE event_id IS NOT NULL;
CREATE INDEX level_changes_in_turn ON level_changes (user_id, guild_id, mode, turn, counted, level, moves, started_at);
CREATE UNIQUE INDEX open_cups ON cups (channel_id) WHERE is_over = 0;
CREATE INDEX cups_by_guild ON cups (guild_id);
CREATE INDEX cup_entrants_by_user ON cup_entrants (user_id);
CREATE INDEX cup_runs_by_user ON cup_runs (user_id);
CREATE INDEX cup_wins_by_guild ON cup_wins (guild_id, won_at);
CREATE INDEX cup_wins_by_user ON cup_wins (user_id);
CREATE INDEX morning_posts_by_due_time ON morning_posts (due_at);
CREATE INDEX results_by_user ON results (user_id, guild_id, race_id, counted, kind, mode, difficulty, place, time_ms, beat_agent, left_early) WHERE user_id IS NOT NULL;
CREATE INDEX ratings_by_guild ON ratings (guild_id, user_id, started_at, points);
CREATE INDEX races_by_kind ON races (guild_id, kind, id, counted, mode, difficulty);
CREATE INDEX void_races ON races (guild_id, counted, id) WHERE counted = 0;
INSERT INTO schema_versions VALUES
(1),
(2),
(3),
(4),
(5),
(6),
(7),
(8),
(9),
(10);
INSERT INTO races VALUES
(1549026942420779008, 4194304, 'big maze', 'daily', 'run', 8742514861359412280, '.#.........
.#.#.##.##.
.##..#...#.
...#.#.#.#.
##.#.#.#.#.
...#.##...#
.#...#..#..
.##.#..#.#.
..#..##..#.
#.##....#..
...#.#.###.', 1789387205, 'complete', 1, 'daily', NULL),
(1549027004072853504, 4194304, 'big maze', 'daily', 'run', 8742514861359412280, '.#.........
.#.#.##.##.
.##..#...#.
...#.#.#.#.
##.#.#.#.#.
...#.##...#
.#...#..#..
.##.#..#.#.
..#..##..#.
#.##....#..
...#.#.###.', 1789387220, 'complete', 1, 'daily', NULL),
(1549386937855377408, 4194304, 'big maze', 'daily', 'run', 3641603982383516983, '.#..#...##.
..#...##...
.##.#..#.#.
....###.#..
.###....#.#
.#...#.#..#
.#.##....#.
.#..#.##...
.#.#..#..#.
.#.#.#.#.##
...#...#...', 1789473035, 'complete', 1, 'daily', NULL),
(1549387053307789312, 4194304, 'maze', 'hard', 'run', 445363681616962640, '.#......
...#.#.#
#.#.#...
..#..##.
.#.#....
.#.#.#.#
.#.###.#
.#......', 1789473063, 'complete', 1, 'race', 1549387053307789312),
(1549387101135437824, 4194304, 'maze', 'hard', 'run', 7574918311415852851, '..##....
#....##.
.#.#..#.
...##.#.
#.#..##.
#..#....
.##.#.##
........', 1789473079, 'complete', 1, 'race', 1549387053307789312),
(1549387163727036416, 4194304, 'maze', 'hard', 'run', 868196408185819179, '.#.#....
.#.#.###
.#.#.#..
.#.#...#
...#.#.#
.###.#..
.#...#.#
...#.#..', 1789473094, 'complete', 1, 'race', 1549387053307789312),
(1549387231565709312, 4194304, 'maze', 'hard', 'run', 5375270654777870840, '..#...##
.##.#..#
.....##.
.###....
#...###.
.##.....
...###.#
.#......', 1789473105, 'complete', 0, 'race', 1549387231565709312),
(1549387356979593216, 4194304, 'maze', 'hard', 'run', 8390539026135319669, '......#.
##.##...
.....#.#
.#####..
.#....#.
.#.##...
..#..#.#
#..#....', 1789473135, 'complete', 1, 'race', 1549387356979593216),
(1549387484851339264, 4194304, 'maze', 'medium', 'run', 1980241222855773941, '.#......
...#.##.
.#..#...
..###.##
.#....#.
.#.##.#.
.#..#...
.#.#..#.', 1789473165, 'complete', 1, 'race', 1549387484851339264),
(1549387614618910720, 4194304, 'big maze', 'daily', 'run', 3641603982383516983, '.#..#...##.
..#...##...
.##.#..#.#.
....###.#..
.###....#.#
.#...#.#..#
.#.##....#.
.#..#.##...
.#.#..#..#.
.#.#.#.#.##
...#...#...', 1789473196, 'complete', 1, 'daily', NULL),
(1549387673100091392, 4194304, 'maze', 'level 5', 'run', 3856957380441106266, '..#.#...
#.....#.
.###.##.
....#...
#.#...#.
.#.##.#.
....#.##
#.#.....', 1789473210, 'complete', 1, 'rival', 1549387673100091392),
(1549387797045968896, 4194304, 'maze', 'level 8', 'run', 2219724388333390735, '...#...#
#.#..#..
..#.#.#.
.#.#....
.#.#.##.
...#.#..
##...##.
...#..#.', 1789473240, 'complete', 1, 'rival', 1549387797045968896),
(1549387919574171648, 4194304, 'maze', 'hard', 'run', 5082513832886728665, '.#.....#
.#.###..
.#.#.#.#
.#.#.#..
...#.##.
.#.#....
.#..###.
..#...#.', 1789473269, 'complete', 1, 'handicap', 1549387919574171648),
(1549387976557985792, 4194304, 'big maze', 'easy', 'step', 545198181100374566, '.##........
....#####.#
.#.##...##.
##....#....
...###.####
.###.......
.....#####.
#.#.#.....#
..###.###..
.#......###
...#.##....', 1789473283, 'complete', 1, 'race', 1549387976557985792),
(1549388128999964672, 4194304, 'ice', 'medium', 'run', 5215389816265151663, '.#.......
....#..#.
...#S.#..
#.......#
..#......
#...#.T#.
#..#.....
.......#.
...#.....', 1789473319, 'complete', 1, 'race', 1549388128999964672),
(1549388253012951040, 4194304, 'cave', 'easy', 'run', 8738681121152269347, 'wwwwwwwwwwwwwwwwwwwwwwwwww
w................ooo.....w
w.....o......--b-...o....w
w..w........xw---oxxx.ox.w
w.ow......xxow...ooo..xx.w
w..w.x.x.oo..w......ooe..w
woowx........w--c-....oo.w
w..w...........---..xx...w
w..woo.....xxx.........--w
w.....x.woo.oo........--cw
w..A..x.w..xxxoo.---..ooow
w....wwww.......--b-.xxxxw
wwwwwwwwwwwwwwwwwwwwwwwwww', 1789473349, 'complete', 1, 'race', 1549388253012951040),
(1549388600473288704, 4194304, 'maze', 'hard', 'run', 6618741159142279741, '.#.#.##.
........
#.#.##.#
..##..#.
#...#.#.
..#.#...
.#.#.#.#
........', 1789473428, 'complete', 1, 'cup run', 1549388597793128448),
(1549388600540397568, 4194304, 'maze', 'hard', 'run', 6618741159142279741, '.#.#.##.
........
#.#.##.#
..##..#.
#...#.#.
..#.#...
.#.#.#.#
........', 1789473428, 'complete', 1, 'cup run', 1549388597793128448),
(1549388600645255168, 4194304, 'maze', 'hard', 'run', 6618741159142279741, '.#.#.##.
........
#.#.##.#
..##..#.
#...#.#.
..#.#...
.#.#.#.#
........', 1789473428, 'complete', 1, 'cup run', 1549388597793128448),
(1549388625093853184, 4194304, 'maze', 'hard', 'run', 457380681191578132, '.#..#.#.
.#.#....
...#.#.#
.#...#..
.#.##.#.
#..#....
..##.##.
.#....#.', 1789473447, 'complete', 1, 'cup final', 1549388597793128448),
(1549388875388944384, 12582912, 'maze', 'easy', 'run', 5134327459162675120, '...#.##.
##......
...##.#.
.#..#..#
..#.###.
.#.#....
.#.#.###
........', 1789473497, 'complete', 1, 'race', 1549388875388944384),
(1549389000349843456, 12582912, 'big maze', 'daily', 'run', 3641603982383516983, '.#..#...##.
..#...##...
.##.#..#.#.
....###.#..
.###....#.#
.#...#.#..#
.#.##....#.
.#..#.##...
.#.#..#..#.
.#.#.#.#.##
...#...#...', 1789473527, 'complete', 1, 'daily', NULL),
(1549389057484652544, 4194304, 'maze', 'medium', 'run', 1228320887535867595, '.###....
.....##.
.##.##..
...#...#
#.#..#..
##..#..#
#.##.#.#
........', 1789473540, 'complete', 1, 'race', 1549389057484652544),
(1549389188648927232, 4194304, 'maze', 'medium', 'run', 3865875329656804758, '..#.....
#...#.#.
..#..#.#
#.#.#...
#..#..#.
..##.#..
.#...###
...#....', 1789473572, 'complete', 1, 'race', 1549389057484652544),
(1549389234446532608, 4194304, 'maze', 'medium', 'run', 4986947095633979044, '....#...
.##...##
...#.#..
#.#.#.#.
#.#.#...
..#..#.#
.#.#.#.#
........', 1789473582, 'complete', 1, 'race', 1549389057484652544),
(1549389278176346112, 4194304, 'maze', 'medium', 'run', 3252257075274172268, '....#...
###..##.
....#...
#.#..##.
...#..#.
.#.####.
.##.....
....#.#.', 1789473590, 'complete', 1, 'cup run', 1549389275089338368),
(1549389278105042944, 4194304, 'maze', 'medium', 'run', 3252257075274172268, '....#...
###..##.
....#...
#.#..##.
...#..#.
.#.####.
.##.....
....#.#.', 1789473590, 'complete', 1, 'cup run', 1549389275089338368),
(1549389278037934080, 4194304, 'maze', 'medium', 'run', 3252257075274172268, '....#...
###..##.
....#...
#.#..##.
...#..#.
.#.####.
.##.....
....#.#.', 1789473590, 'complete', 1, 'cup run', 1549389275089338368),
(1549389333004288000, 4194304, 'maze', 'medium', 'run', 7158479782401787278, '....#..#
.#.##.#.
.#....#.
#..#.#..
#.#.#..#
..#...##
.##.#.##
....#...', 1789473603, 'complete', 1, 'cup run', 1549389275089338368),
(1549389349697617920, 4194304, 'maze', 'easy', 'run', 5167461299025127992, '.#..#...
.#.##.#.
.#.#..#.
...#.##.
##...#..
...#.##.
.##.#...
.#....#.', 1789473610, 'complete', 1, 'race', 1549389349697617920),
(1549389422766587904, 4194304, 'big maze', 'easy', 'run', 950521141494289803, '.....#.....
.##.##.###.
..#....##..
#..##.#...#
.##...#.##.
.#..##.....
...#...#.#.
##.###.#..#
..#.....#..
#...#.#..#.
..#.#..#.#.', 1789473627, NULL, 1, 'race', 1549389422766587904);
INSERT INTO results VALUES
(1549026942420779008, 1, 4194304, 'big maze', 'daily', 1789387205, 1, 'Ann', 1, 6901, 32, 17, 0, 0, '[[99,"down"],[543,"right"],[1003,"down"],[1439,"down"],[1863,"right"],[2275,"right"],[2702,"up"],[3088,"up"],[3533,"right"],[3928,"down"],[4377,"right"],[4828,"down"],[5257,"right"],[5688,"down"],[6088,"right"],[6497,"down"],[6901,"down"]]', 1, 'daily', 0),
(1549027004072853504, 1, 4194304, 'big maze', 'daily', 1789387220, 2, 'Bob', 1, 7144, 32, 21, 0, 0, '[[0,"up"],[153,"up"],[261,"up"],[378,"up"],[472,"down"],[929,"right"],[1348,"down"],[1732,"down"],[2142,"right"],[2543,"right"],[2937,"up"],[3310,"up"],[3688,"right"],[4120,"down"],[4576,"right"],[5034,"down"],[5460,"right"],[5866,"down"],[6289,"right"],[6701,"down"],[7144,"down"]]', 1, 'daily', 0),
(1549386937855377408, 1, 4194304, 'big maze', 'daily', 1789473035, 1, 'Ann', 1, 6057, 32, 15, 0, 0, '[[74,"down"],[501,"down"],[908,"down"],[1343,"right"],[1774,"up"],[2215,"up"],[2684,"right"],[3125,"up"],[3585,"right"],[4007,"down"],[4399,"right"],[4804,"down"],[5275,"down"],[5665,"down"],[6057,"right"]]', 1, 'daily', 0),
(1549387053307789312, 2, 4194304, 'maze', 'hard', 1789473063, 2, 'Bob', 1, 4882, 18, 12, 1, 0, '[[254,"down"],[647,"right"],[1096,"right"],[1490,"up"],[1872,"right"],[2326,"right"],[2787,"down"],[3204,"right"],[3645,"down"],[4066,"left"],[4456,"down"],[4882,"right"]]', 1, 'race', 0),
(1549387053307789312, 1, 4194304, 'maze', 'hard', 1789473063, 1, 'Ann', 2, 6370, 18, 12, 1, 0, '[[1754,"down"],[2127,"right"],[2576,"right"],[2976,"up"],[3401,"right"],[3854,"right"],[4247,"down"],[4700,"right"],[5118,"down"],[5526,"left"],[5968,"down"],[6370,"right"]]', 1, 'race', 0),
(1549387053307789312, 3, 4194304, 'maze', 'hard', 1789473063, 3, 'Cat', 3, 7940, 18, 12, 1, 0, '[[3258,"down"],[3701,"right"],[4105,"right"],[4573,"up"],[5016,"right"],[5428,"right"],[5828,"down"],[6240,"right"],[6675,"down"],[7065,"left"],[7481,"down"],[7940,"right"]]', 1, 'race', 0),
(1549387053307789312, 0, 4194304, 'maze', 'hard', 1789473063, NULL, 'Agent', NULL, NULL, 17, 17, 0, 0, '[[350,"down"],[820,"right"],[1290,"right"],[1760,"up"],[2230,"right"],[2700,"right"],[3170,"right"],[3640,"right"],[4110,"down"],[4580,"down"],[5050,"right"],[5520,"down"],[5990,"down"],[6460,"left"],[6930,"down"],[7400,"down"],[7870,"down"]]', 1, 'race', 0),
(1549387101135437824, 1, 4194304, 'maze', 'hard', 1789473079, 1, 'Ann', 1, 3812, 20, 10, 1, 0, '[[112,"right"],[528,"down"],[931,"right"],[1348,"right"],[1782,"up"],[2219,"right"],[2593,"down"],[3002,"left"],[3383,"down"],[3812,"right"]]', 1, 'race', 0),
(1549387101135437824, 2, 4194304, 'maze', 'hard', 1789473079, 2, 'Bob', 3, 6850, 20, 10, 1, 0, '[[3149,"right"],[3559,"down"],[3960,"right"],[4340,"right"],[4792,"up"],[5216,"right"],[5609,"down"],[6022,"left"],[6456,"down"],[6850,"right"]]', 1, 'race', 0),
(1549387101135437824, 3, 4194304, 'maze', 'hard', 1789473079, 3, 'Cat', 2, 5372, 20, 10, 1, 0, '[[1641,"right"],[2057,"down"],[2500,"right"],[2930,"right"],[3356,"up"],[3752,"right"],[4215,"down"],[4602,"left"],[4979,"down"],[5372,"right"]]', 1, 'race', 0),
(1549387101135437824, 0, 4194304, 'maze', 'hard', 1789473079, NULL, 'Agent', NULL, NULL, 14, 14, 0, 0, '[[350,"right"],[820,"down"],[1290,"right"],[1760,"right"],[2230,"right"],[2700,"up"],[3170,"right"],[3640,"right"],[4110,"right"],[4580,"down"],[5050,"down"],[5520,"down"],[5990,"down"],[6460,"down"]]', 1, 'race', 0),
(1549387163727036416, 1, 4194304, 'maze', 'hard', 1789473094, 1, 'Ann', 1, 3847, 22, 10, 1, 0, '[[85,"down"],[472,"down"],[918,"right"],[1321,"up"],[1789,"right"],[2183,"up"],[2619,"right"],[3041,"down"],[3459,"down"],[3847,"right"]]', 1, 'race', 0),
(1549387163727036416, 2, 4194304, 'maze', 'hard', 1789473094, 2, 'Bob', 2, 5296, 22, 10, 1, 0, '[[1587,"down"],[2010,"down"],[2454,"right"],[2888,"up"],[3329,"right"],[3704,"up"],[4098,"right"],[4507,"down"],[4910,"down"],[5296,"right"]]', 1, 'race', 0),
(1549387163727036416, 3, 4194304, 'maze', 'hard', 1789473094, 3, 'Cat', 3, 6723, 22, 10, 1, 0, '[[3072,"down"],[3486,"down"],[3866,"right"],[4301,"up"],[4691,"right"],[5076,"up"],[5496,"right"],[5909,"down"],[6315,"down"],[6723,"right"]]', 1, 'race', 0),
(1549387163727036416, 0, 4194304, 'maze', 'hard', 1789473094, NULL, 'Agent', NULL, NULL, 14, 14, 0, 0, '[[350,"down"],[820,"down"],[1290,"down"],[1760,"down"],[2230,"down"],[2700,"down"],[3170,"down"],[3640,"right"],[4110,"right"],[4580,"up"],[5050,"right"],[5520,"right"],[5990,"up"],[6460,"up"]]', 1, 'race', 0),
(1549387231565709312, 3, 4194304, 'maze', 'hard', 1789473105, 3, 'Cat', 1, 3551, 16, 9, 1, 0, '[[90,"down"],[531,"right"],[948,"right"],[1383,"down"],[1806,"right"],[2250,"down"],[2687,"left"],[3108,"down"],[3551,"right"]]', 0, 'race', 0),
(1549387231565709312, 1, 4194304, 'maze', 'hard', 1789473105, 1, 'Ann', 2, 4957, 16, 9, 1, 0, '[[1572,"down"],[2001,"right"],[2427,"right"],[2882,"down"],[3302,"right"],[3756,"down"],[4154,"left"],[4569,"down"],[4957,"right"]]', 0, 'race', 0),
(1549387231565709312, 0, 4194304, 'maze', 'hard', 1789473105, NULL, 'Agent', NULL, NULL, 10, 10, 0, 0, '[[350,"down"],[820,"down"],[1290,"right"],[1760,"right"],[2230,"right"],[2700,"right"],[3170,"down"],[3640,"right"],[4110,"right"],[4580,"right"]]', 0, 'race', 0),
(1549387356979593216, 4, 4194304, 'maze', 'hard', 1789473135, 4, 'Dan', 1, 4030, 16, 10, 1, 0, '[[252,"right"],[683,"right"],[1107,"down"],[1526,"right"],[1960,"down"],[2380,"right"],[2820,"down"],[3190,"left"],[3619,"down"],[4030,"right"]]', 1, 'race', 0),
(1549387356979593216, 2, 4194304, 'maze', 'hard', 1789473135, 2, 'Bob', 2, 5526, 16, 10, 1, 0, '[[1709,"right"],[2135,"right"],[2559,"down"],[2994,"right"],[3415,"down"],[3822,"right"],[4184,"down"],[4629,"left"],[5093,"down"],[5526,"right"]]', 1, 'race', 0),
(1549387356979593216, 0, 4194304, 'maze', 'hard', 1789473135, NULL, 'Agent', NULL, NULL, 12, 12, 0, 0, '[[350,"right"],[820,"right"],[1290,"right"],[1760,"right"],[2230,"right"],[2700,"down"],[3170,"right"],[3640,"down"],[4110,"down"],[4580,"right"],[5050,"down"],[5520,"down"]]', 1, 'race', 0),
(1549387484851339264, 2, 4194304, 'maze', 'medium', 1789473165, 2, 'Bob', 1, 4445, 20, 11, 1, 0, '[[285,"down"],[698,"right"],[1118,"up"],[1524,"right"],[1940,"right"],[2357,"down"],[2760,"left"],[3216,"down"],[3615,"down"],[4007,"right"],[4445,"down"]]', 1, 'race', 0),
(1549387484851339264, 0, 4194304, 'maze', 'medium', 1789473165, NULL, 'Agent', NULL, NULL, 7, 7, 0, 0, '[[900,"down"],[1680,"right"],[2460,"right"],[3240,"up"],[4020,"right"],[4800,"right"],[5580,"right"]]', 1, 'race', 0),
(1549387673100091392, 1, 4194304, 'maze', 'level 5', 1789473210, 1, 'Ann', 1, 4841, 20, 12, 1, 0, '[[251,"right"],[665,"down"],[1044,"right"],[1465,"right"],[1868,"right"],[2330,"up"],[2742,"right"],[3179,"down"],[3588,"left"],[4032,"down"],[4451,"down"],[4841,"right"]]', 1, 'rival', 0),
(1549387673100091392, 0, 4194304, 'maze', 'level 5', 1789473210, NULL, 'Agent', NULL, NULL, 6, 6, 0, 0, '[[900,"right"],[1680,"down"],[2460,"right"],[3240,"right"],[4020,"right"],[4800,"right"]]', 1, 'rival', 0),
(1549387797045968896, 1, 4194304, 'maze', 'level 8', 1789473240, 1, 'Ann', 1, 4600, 22, 12, 1, 0, '[[72,"right"],[469,"down"],[873,"left"],[1296,"down"],[1693,"right"],[2118,"down"],[2548,"right"],[2957,"up"],[3387,"right"],[3782,"right"],[4189,"down"],[4600,"down"]]', 1, 'rival', 0),
(1549387797045968896, 0, 4194304, 'maze', 'level 8', 1789473240, NULL, 'Agent', NULL, NULL, 6, 7, 0, 0, '[[570,"right"],[1155,"wait"],[1740,"down"],[2325,"down"],[2910,"left"],[3495,"down"],[4080,"down"]]', 1, 'rival', 0),
(1549387919574171648, 3, 4194304, 'maze', 'hard', 1789473269, 3, 'Cat', 1, 7427, 22, 9, 1, 0, '[[4050,"down"],[4470,"right"],[4896,"up"],[5323,"right"],[5765,"down"],[6149,"down"],[6582,"right"],[6974,"down"],[7427,"down"]]', 1, 'handicap', 0),
(1549387919574171648, 1, 4194304, 'maze', 'hard', 1789473269, 1, 'Ann', 2, 8884, 22, 9, 1, 0, '[[5576,"down"],[6018,"right"],[6397,"up"],[6852,"right"],[7284,"down"],[7675,"down"],[8063,"right"],[8502,"down"],[8884,"down"]]', 1, 'handicap', 2500),
(1549387919574171648, 0, 4194304, 'maze', 'hard', 1789473269, NULL, 'Agent', NULL, NULL, 19, 19, 0, 0, '[[350,"down"],[820,"down"],[1290,"down"],[1760,"down"],[2230,"right"],[2700,"right"],[3170,"up"],[3640,"up"],[4110,"up"],[4580,"up"],[5050,"right"],[5520,"right"],[5990,"right"],[6460,"right"],[6930,"down"],[7400,"down"],[7870,"down"],[8340,"right"],[8810,"down"]]', 1, 'handicap', 0),
(1549387976557985792, 2, 4194304, 'big maze', 'easy', 1789473283, 2, 'Bob', 1, 11716, 28, 28, 1, 0, '[[253,"down"],[731,"right"],[1192,"right"],[1651,"down"],[2033,"down"],[2459,"down"],[2874,"left"],[3299,"left"],[3695,"down"],[4150,"down"],[4582,"right"],[5043,"down"],[5480,"down"],[5893,"left"],[6333,"down"],[6730,"down"],[7154,"right"],[7575,"right"],[7974,"up"],[8366,"right"],[8787,"right"],[9170,"right"],[9581,"right"],[10019,"right"],[10429,"down"],[10896,"right"],[11316,"right"],[11716,"right"]]', 1, 'race', 0),
(1549387976557985792, 0, 4194304, 'big maze', 'easy', 1789473283, NULL, 'Agent', NULL, NULL, 7, 9, 0, 0, '[[1600,"wait"],[2750,"down"],[3900,"right"],[5050,"right"],[6200,"right"],[7350,"wait"],[8500,"left"],[9650,"down"],[10800,"down"]]', 1, 'race', 0),
(1549388128999964672, 3, 4194304, 'ice', 'medium', 1789473319, 3, 'Cat', 1, 3555, 21, 9, 1, 0, '[[105,"down"],[548,"left"],[947,"up"],[1405,"left"],[1845,"down"],[2235,"left"],[2684,"up"],[3120,"right"],[3555,"up"]]', 1, 'race', 0),
(1549388128999964672, 2, 4194304, 'ice', 'medium', 1789473319, 2, 'Bob', 2, 4862, 21, 9, 1, 0, '[[1566,"down"],[1983,"left"],[2391,"up"],[2839,"left"],[3243,"down"],[3653,"left"],[4063,"up"],[4439,"right"],[4862,"up"]]', 1, 'race', 0),
(1549388128999964672, 0, 4194304, 'ice', 'medium', 1789473319, NULL, 'Agent', NULL, NULL, 0, 0, 0, 0, '[]', 1, 'race', 0),
(1549388253012951040, 1, 4194304, 'cave', 'easy', 1789473349, 1, 'Ann', 1, 14843, 41, 41, 1, 0, '[[2085,"right"],[2437,"right"],[2778,"right"],[3098,"up"],[3379,"up"],[3693,"right"],[4024,"right"],[4379,"right"],[4732,"right"],[5083,"right"],[5363,"right"],[5648,"right"],[5965,"left"],[6251,"left"],[6581,"down"],[6936,"down"],[7268,"right"],[7588,"up"],[7895,"up"],[8222,"right"],[8532,"right"],[8805,"right"],[9107,"right"],[9420,"right"],[9713,"up"],[10036,"right"],[10331,"right"],[10635,"right"],[10968,"right"],[11270,"right"],[11608,"down"],[11889,"down"],[12178,"right"],[12470,"up"],[12785,"right"],[13110,"right"],[13420,"up"],[13784,"up"],[14151,"up"],[14490,"left"],[14843,"left"]]', 1, 'race', 0),
(1549388253012951040, 0, 4194304, 'cave', 'easy', 1789473349, NULL, 'Agent', NULL, NULL, 15, 15, 0, 0, '[[2000,"down"],[2900,"up"],[3800,"wait"],[4700,"right"],[5600,"down"],[6500,"up"],[7400,"right"],[8300,"right"],[9200,"wait"],[10100,"wait"],[11000,"up"],[11900,"up"],[12800,"right"],[13700,"right"],[14600,"right"]]', 1, 'race', 0),
(1549388600473288704, 1, 4194304, 'maze', 'hard', 1789473428, 1, 'Ann', 1, 3045, 16, 11, 0, 0, '[[83,"down"],[336,"right"],[648,"down"],[962,"down"],[1257,"down"],[1540,"left"],[1831,"down"],[2149,"right"],[2427,"right"],[2726,"right"],[3045,"right"]]', 1, 'cup run', 0),
(1549388600540397568, 2, 4194304, 'maze', 'hard', 1789473428, 2, 'Bob', 1, 3966, 16, 11, 0, 0, '[[0,"down"],[377,"right"],[766,"down"],[1164,"down"],[1589,"down"],[1995,"left"],[2403,"down"],[2793,"right"],[3165,"right"],[3565,"right"],[3966,"right"]]', 1, 'cup run', 0),
(1549388600645255168, 3, 4194304, 'maze', 'hard', 1789473428, 3, 'Cat', 1, 5026, 16, 11, 0, 0, '[[0,"down"],[515,"right"],[1022,"down"],[1530,"down"],[2029,"down"],[2553,"left"],[3038,"down"],[3534,"right"],[4039,"right"],[4543,"right"],[5026,"right"]]', 1, 'cup run', 0),
(1549388625093853184, 2, 4194304, 'maze', 'hard', 1789473447, 2, 'Bob', 1, 3231, 18, 11, 1, 0, '[[255,"down"],[517,"right"],[814,"down"],[1144,"right"],[1451,"up"],[1719,"right"],[2015,"right"],[2358,"down"],[2644,"right"],[2925,"down"],[3231,"down"]]', 1, 'cup final', 0),
(1549388625093853184, 1, 4194304, 'maze', 'hard', 1789473447, 1, 'Ann', 3, 5270, 18, 11, 1, 0, '[[222,"down"],[721,"right"],[1268,"down"],[1736,"right"],[2233,"up"],[2751,"right"],[3256,"right"],[3746,"down"],[4238,"right"],[4765,"down"],[5270,"down"]]', 1, 'cup final', 0),
(1549388625093853184, 3, 4194304, 'maze', 'hard', 1789473447, 3, 'Cat', 2, 4235, 18, 11, 1, 0, '[[260,"down"],[672,"right"],[1059,"down"],[1436,"right"],[1844,"up"],[2268,"right"],[2670,"right"],[3069,"down"],[3462,"right"],[3851,"down"],[4235,"down"]]', 1, 'cup final', 0),
(1549388625093853184, 0, 4194304, 'maze', 'hard', 1789473447, NULL, 'Agent', NULL, NULL, 11, 11, 0, 0, '[[350,"down"],[820,"down"],[1290,"right"],[1760,"right"],[2230,"down"],[2700,"right"],[3170,"right"],[3640,"up"],[4110,"up"],[4580,"right"],[5050,"right"]]', 1, 'cup final', 0),
(1549388875388944384, 1, 12582912, 'maze', 'easy', 1789473497, 3, 'Cat', 1, 3387, 18, 9, 1, 0, '[[95,"right"],[495,"down"],[913,"down"],[1312,"left"],[1735,"down"],[2138,"down"],[2596,"right"],[2991,"right"],[3387,"right"]]', 1, 'race', 0),
(1549388875388944384, 2, 12582912, 'maze', 'easy', 1789473497, 1, 'Ann', 2, 4911, 18, 9, 1, 0, '[[1626,"right"],[2031,"down"],[2426,"down"],[2822,"left"],[3212,"down"],[3630,"down"],[4076,"right"],[4498,"right"],[4911,"right"]]', 1, 'race', 0),
(1549388875388944384, 0, 12582912, 'maze', 'easy', 1789473497, NULL, 'Agent', NULL, NULL, 2, 3, 0, 0, '[[1600,"wait"],[2750,"right"],[3900,"right"]]', 1, 'race', 0),
(1549389000349843456, 1, 12582912, 'big maze', 'daily', 1789473527, 3, 'Cat', 1, 6057, 32, 15, 0, 0, '[[92,"down"],[490,"down"],[937,"down"],[1356,"right"],[1775,"up"],[2242,"up"],[2622,"right"],[3003,"up"],[3469,"right"],[3908,"down"],[4294,"right"],[4728,"down"],[5139,"down"],[5618,"down"],[6057,"right"]]', 1, 'daily', 0),
(1549389057484652544, 1, 4194304, 'maze', 'medium', 1789473540, 1, 'Ann', 1, 4847, 18, 12, 1, 0, '[[234,"down"],[698,"right"],[1131,"right"],[1587,"up"],[1993,"right"],[2378,"down"],[2803,"left"],[3227,"down"],[3616,"down"],[4022,"down"],[4418,"down"],[4847,"right"]]', 1, 'race', 0),
(1549389057484652544, 2, 4194304, 'maze', 'medium', 1789473540, 2, 'Bob', 2, 6424, 18, 12, 1, 0, '[[1777,"down"],[2186,"right"],[2641,"right"],[3068,"up"],[3498,"right"],[3923,"down"],[4342,"left"],[4748,"down"],[5158,"down"],[5542,"down"],[5976,"down"],[6424,"right"]]', 1, 'race', 0),
(1549389057484652544, 0, 4194304, 'maze', 'medium', 1789473540, NULL, 'Agent', NULL, NULL, 8, 8, 0, 0, '[[900,"down"],[1680,"right"],[2460,"right"],[3240,"right"],[4020,"right"],[4800,"up"],[5580,"right"],[6360,"right"]]', 1, 'race', 0),
(1549389188648927232, 2, 4194304, 'maze', 'medium', 1789473572, 2, 'Bob', 1, 4778, 18, 12, 1, 0, '[[116,"right"],[524,"down"],[976,"down"],[1407,"down"],[1832,"down"],[2272,"left"],[2697,"down"],[3096,"right"],[3522,"up"],[3930,"right"],[4331,"down"],[4778,"right"]]', 1, 'race', 0),
(1549389188648927232, 1, 4194304, 'maze', 'medium', 1789473572, 1, 'Ann', 2, 6280, 18, 12, 1, 0, '[[1648,"right"],[2082,"down"],[2458,"down"],[2860,"down"],[3254,"down"],[3707,"left"],[4115,"down"],[4575,"right"],[5013,"up"],[5405,"right"],[5857,"down"],[6280,"right"]]', 1, 'race', 0),
(1549389188648927232, 0, 4194304, 'maze', 'medium', 1789473572, NULL, 'Agent', NULL, NULL, 6, 7, 0, 0, '[[900,"right"],[1680,"down"],[2460,"down"],[3240,"down"],[4020,"wait"],[4800,"down"],[5580,"right"]]', 1, 'race', 0),
(1549389234446532608, 1, 4194304, 'maze', 'medium', 1789473582, 1, 'Ann', 1, 3418, 16, 9, 1, 0, '[[91,"down"],[512,"right"],[894,"down"],[1338,"left"],[1748,"down"],[2150,"right"],[2577,"right"],[3005,"right"],[3418,"right"]]', 1, 'race', 0),
(1549389234446532608, 2, 4194304, 'maze', 'medium', 1789473582, 2, 'Bob', 2, 5046, 16, 9, 1, 0, '[[1593,"down"],[2026,"right"],[2434,"down"],[2863,"left"],[3291,"down"],[3750,"right"],[4190,"right"],[4580,"right"],[5046,"right"]]', 1, 'race', 0),
(1549389234446532608, 0, 4194304, 'maze', 'medium', 1789473582, NULL, 'Agent', NULL, NULL, 6, 6, 0, 0, '[[900,"right"],[1680,"left"],[2460,"down"],[3240,"down"],[4020,"right"],[4800,"down"]]', 1, 'race', 0),
(1549389278176346112, 3, 4194304, 'maze', 'medium', 1789473590, 3, 'Cat', 1, 3381, 22, 12, 0, 0, '[[103,"right"],[368,"down"],[673,"down"],[972,"left"],[1286,"down"],[1597,"left"],[1869,"down"],[2189,"right"],[2507,"up"],[2798,"right"],[3060,"right"],[3381,"down"]]', 1, 'cup run', 0),
(1549389278105042944, 1, 4194304, 'maze', 'medium', 1789473590, 1, 'Ann', 1, 4402, 22, 12, 0, 0, '[[0,"right"],[393,"down"],[829,"down"],[1232,"left"],[1594,"down"],[2028,"left"],[2410,"down"],[2825,"right"],[3222,"up"],[3621,"right"],[4026,"right"],[4402,"down"]]', 1, 'cup run', 0),
(1549389278037934080, 2, 4194304, 'maze', 'medium', 1789473590, 2, 'Bob', 1, 5556, 22, 12, 0, 0, '[[52,"right"],[571,"down"],[1068,"down"],[1590,"left"],[2040,"down"],[2540,"left"],[3064,"down"],[3597,"right"],[4041,"up"],[4574,"right"],[5059,"right"],[5556,"down"]]', 1, 'cup run', 0),
(1549389333004288000, 1, 4194304, 'maze', 'medium', 1789473603, 1, 'Ann', 1, 3340, 22, 12, 0, 0, '[[87,"right"],[385,"down"],[660,"down"],[967,"left"],[1294,"down"],[1581,"left"],[1871,"down"],[2161,"right"],[2465,"up"],[2746,"right"],[3066,"down"],[3340,"right"]]', 1, 'cup run', 0),
(1549389349697617920, 3, 4194304, 'maze', 'easy', 1789473610, 3, 'Cat', 1, 4524, 22, 11, 1, 0, '[[264,"down"],[666,"right"],[1067,"down"],[1477,"right"],[1945,"up"],[2391,"right"],[2809,"up"],[3245,"right"],[3680,"down"],[4087,"down"],[4524,"down"]]', 1, 'race', 0),
(1549389349697617920, 2, 4194304, 'maze', 'easy', 1789473610, 2, 'Bob', 2, 6028, 22, 11, 1, 0, '[[1772,"down"],[2211,"right"],[2623,"down"],[3017,"right"],[3473,"up"],[3917,"right"],[4371,"up"],[4789,"right"],[5221,"down"],[5635,"down"],[6028,"down"]]', 1, 'race', 0),
(1549389349697617920, 0, 4194304, 'maze', 'easy', 1789473610, NULL, 'Agent', NULL, NULL, 3, 4, 0, 0, '[[1600,"down"],[2750,"down"],[3900,"down"],[5050,"wait"]]', 1, 'race', 0),
(1549389422766587904, 2, 4194304, 'big maze', 'easy', 1789473627, 2, 'Bob', 1, 6993, 30, 17, 1, 0, '[[237,"right"],[619,"down"],[1042,"right"],[1477,"right"],[1893,"up"],[2283,"right"],[2757,"down"],[3204,"left"],[3603,"down"],[4042,"left"],[4418,"down"],[4881,"right"],[5249,"down"],[5707,"right"],[6101,"down"],[6547,"right"],[6993,"down"]]', 1, 'race', 0),
(1549389422766587904, 4, 4194304, 'big maze', 'easy', 1789473627, 4, 'Dan', NULL, NULL, 0, 0, 0, 0, '[]', 1, 'race', 0);
INSERT INTO members VALUES
(4194304, 1, 'Ann', 0),
(4194304, 2, 'Bob', 0),
(4194304, 3, 'Cat', 0),
(4194304, 4, 'Dan', 1),
(12582912, 3, 'Cat', 0),
(12582912, 1, 'Ann', 0);
INSERT INTO rating_changes VALUES
(1549387053307789312, 2, 4194304, 1, 1789473063, 1, 2, 1, 25.0, 8.333333333333334, 27.869048680749426, 8.205243377397993, 1130, NULL, 0),
(1549387053307789312, 1, 4194304, 1, 1789473063, 1, 1, 2, 25.0, 8.333333333333334, 25.717262170187357, 8.058224222802378, 1062, NULL, 0),
(1549387053307789312, 3, 4194304, 1, 1789473063, 1, 3, 3, 25.0, 8.333333333333334, 21.413689149063217, 8.058224222802378, 890, NULL, 0),
(1549387101135437824, 1, 4194304, 2, 1789473079, 1, 1, 1, 25.717262170187357, 8.058224222802378, 28.41564274104413, 7.936851213258746, 1184, NULL, 0),
(1549387101135437824, 2, 4194304, 2, 1789473079, 1, 2, 3, 27.869048680749426, 8.205243377397993, 23.62599293663593, 7.9252314922122045, 994, NULL, 0),
(1549387101135437824, 3, 4194304, 2, 1789473079, 1, 3, 2, 21.413689149063217, 8.058224222802378, 22.807690405114197, 7.823173314857132, 974, NULL, 0),
(1549387163727036416, 1, 4194304, 3, 1789473094, 1, 1, 1, 28.41564274104413, 7.936851213258746, 30.81286111556515, 7.806214173051105, 1296, NULL, 0),
(1549387163727036416, 2, 4194304, 3, 1789473094, 1, 2, 2, 23.62599293663593, 7.9252314922122045, 24.37670296914782, 7.675951360309055, 1054, NULL, 0),
(1549387163727036416, 3, 4194304, 3, 1789473094, 1, 3, 3, 22.807690405114197, 7.823173314857132, 19.7471405612314, 7.590007787025331, 879, NULL, 0),
(1549387231565709312, 3, 4194304, 4, 1789473105, 0, 3, 1, 19.7471405612314, 7.590007787025331, 19.7471405612314, 7.590007787025331, 879, NULL, 0),
(1549387231565709312, 1, 4194304, 4, 1789473105, 0, 1, 2, 30.81286111556515, 7.806214173051105, 30.81286111556515, 7.806214173051105, 1296, NULL, 0),
(1549387356979593216, 4, 4194304, 5, 1789473135, 1, 4, 1, 25.0, 8.333333333333334, 27.652746075217784, 8.039259575523028, 1141, NULL, 0),
(1549387356979593216, 2, 4194304, 5, 1789473135, 1, 2, 2, 24.37670296914782, 7.675951360309055, 22.125936910505736, 7.465242914578159, 989, NULL, 0),
(1549387484851339264, 2, 4194304, 6, 1789473165, 1, 2, 1, 22.125936910505736, 7.465242914578159, 24.57911060721769, 7.273662312269039, 1110, NULL, 0),
(1549387484851339264, 5, 4194304, 6, 1789473165, 1, NULL, 2, 25.0, 8.333333333333334, 21.943198533413458, 8.034012158046783, 914, -792723338049442008, 0),
(1549388128999964672, 3, 4194304, 7, 1789473319, 1, 3, 1, 19.7471405612314, 7.590007787025331, 22.610262411314043, 7.359185407828678, 1021, NULL, 0),
(1549388128999964672, 2, 4194304, 7, 1789473319, 1, 2, 2, 24.57911060721769, 7.273662312269039, 21.949652173928065, 7.079435643708793, 1028, NULL, 0),
(1549388875388944384, 1, 12582912, 1, 1789473497, 1, 3, 1, 25.0, 8.333333333333334, 27.635389493140497, 8.06590141354368, 1138, NULL, 0),
(1549388875388944384, 2, 12582912, 1, 1789473497, 1, 1, 2, 25.0, 8.333333333333334, 22.364610506859503, 8.06590141354368, 927, NULL, 0),
(1549389057484652544, 1, 4194304, 8, 1789473540, 1, 1, 1, 30.81286111556515, 7.806214173051105, 32.44975487448302, 7.571957314784384, 1389, NULL, 0),
(1549389057484652544, 2, 4194304, 8, 1789473540, 1, 2, 2, 21.949652173928065, 7.079435643708793, 20.60333456470972, 6.92177574250665, 994, NULL, 0),
(1549389188648927232, 2, 4194304, 9, 1789473572, 1, 2, 1, 20.60333456470972, 6.92177574250665, 23.56518434912369, 6.784698588273458, 1128, NULL, 0),
(1549389188648927232, 1, 4194304, 9, 1789473572, 1, 1, 2, 32.44975487448302, 7.571957314784384, 28.90542652232947, 7.374782351078856, 1271, NULL, 0),
(1549389234446532608, 1, 4194304, 10, 1789473582, 1, 1, 1, 28.90542652232947, 7.374782351078856, 30.716786618967042, 7.148377752233675, 1371, NULL, 0),
(1549389234446532608, 2, 4194304, 10, 1789473582, 1, 2, 2, 23.56518434912369, 6.784698588273458, 22.032059360730045, 6.623247378087741, 1086, NULL, 0),
(1549389349697617920, 3, 4194304, 11, 1789473610, 1, 3, 1, 22.610262411314043, 7.359185407828678, 24.901743178708923, 7.116039598099239, 1142, NULL, 0),
(1549389349697617920, 2, 4194304, 11, 1789473610, 1, 2, 2, 22.032059360730045, 6.623247378087741, 20.175915040568036, 6.464660922155295, 1031, NULL, 0),
(1549389422766587904, 2, 4194304, 12, 1789473627, 1, 2, 1, 20.175915040568036, 6.464660922155295, 22.470905891906995, 6.345964953867738, 1137, NULL, 0),
(1549389422766587904, 4, 4194304, 12, 1789473627, 1, 4, 10, 27.652746075217784, 8.039259575523028, 24.103827270835914, 7.752055762841491, 1034, NULL, 0);
INSERT INTO ratings VALUES
(4194304, 2, 1789473627, 22.470905891906995, 6.345964953867738, 1137),
(4194304, 1, 1789473582, 30.716786618967042, 7.148377752233675, 1371),
(4194304, 3, 1789473610, 24.901743178708923, 7.116039598099239, 1142),
(4194304, 4, 1789473627, 24.103827270835914, 7.752055762841491, 1034),
(12582912, 3, 1789473497, 27.635389493140497, 8.06590141354368, 1138),
(12582912, 1, 1789473497, 22.364610506859503, 8.06590141354368, 927);
INSERT INTO daily_mazes VALUES
(20710, 8742514861359412280, '.#.........
.#.#.##.##.
.##..#...#.
...#.#.#.#.
##.#.#.#.#.
...#.##...#
.#...#..#..
.##.#..#.#.
..#..##..#.
#.##....#..
...#.#.###.'),
(20711, 3641603982383516983, '.#..#...##.
..#...##...
.##.#..#.#.
....###.#..
.###....#.#
.#...#.#..#
.#.##....#.
.#..#.##...
.#.#..#..#.
.#.#.#.#.##
...#...#...');
INSERT INTO daily_attempts VALUES
(1, 20710, 4194304, 1549026942420779008, 1789387202, 1, 1, 6901, 0, 3),
(2, 20710, 4194304, 1549027004072853504, 1789387217, 1, 1, 7144, 4, 1),
(1, 20711, 4194304, 1549386937855377408, 1789473032, 1, 1, 6057, 0, 3),
(3, 20711, 12582912, 1549389000349843456, 1789473523, 1, 1, 6057, 0, 3);
INSERT INTO spent_attempts VALUES
(20711, '309f741cb72d35b47ce128f697ecbf56b692b5fdd58b4afbaeabe8810af0df3d');
INSERT INTO chats VALUES
(12582912);
INSERT INTO level_changes VALUES
(1549387673100091392, 1, 4194304, 1, 'maze', 1, 1789473210, 1, 5, 1, 5, 8, 1),
(1549387797045968896, 1, 4194304, 1, 'maze', 2, 1789473240, 1, 8, 1, 8, 10, 2);
INSERT INTO cups VALUES
(1549388597793128448, 4194304, 100, 'maze', 'hard', 5400666402170143951, 1, 'won', 1, 1789473478, 1, 1549388625093853184),
(1549388830287593472, 4194304, 100, 'cave', 'easy', 2039119943687723724, 3, 'cancelled', 1, 1789473543, 1, NULL),
(1549389275089338368, 4194304, 101, 'maze', 'medium', 5265749391392088512, 2, 'round', 2, 1789473663, 0, NULL);
INSERT INTO cup_entrants VALUES
(1549388597793128448, 1, 4194304, 'Ann', 1549388597793128448, 1, 1, 0),
(1549388597793128448, 2, 4194304, 'Bob', 1549388598447439872, 0, 1, 0),
(1549388597793128448, 3, 4194304, 'Cat', 1549388598753624064, 0, 1, 0),
(1549388830287593472, 4, 4194304, 'Dan', 1549388830287593472, 1, 1, 0),
(1549388830287593472, 3, 4194304, 'Cat', 1549388830681858048, 0, 1, 0),
(1549389275089338368, 1, 4194304, 'Ann', 1549389275089338368, 1, 1, 0),
(1549389275089338368, 2, 4194304, 'Bob', 1549389275500380160, 0, 1, 0),
(1549389275089338368, 3, 4194304, 'Cat', 1549389276209217536, 0, 1, 0);
INSERT INTO cup_runs VALUES
(1549388597793128448, 1, 1, 4194304, 1549388600473288704, 0),
(1549388597793128448, 1, 2, 4194304, 1549388600540397568, 0),
(1549388597793128448, 1, 3, 4194304, 1549388600645255168, 0),
(1549388830287593472, 1, 3, 4194304, 1549388831961120768, 0),
(1549389275089338368, 1, 2, 4194304, 1549389278037934080, 0),
(1549389275089338368, 1, 1, 4194304, 1549389278105042944, 0),
(1549389275089338368, 1, 3, 4194304, 1549389278176346112, 0),
(1549389275089338368, 2, 1, 4194304, 1549389333004288000, 0),
(1549389275089338368, 2, 2, 4194304, 1549389348804231168, 0);
INSERT INTO cup_wins VALUES
(1549388625093853184, 1549388597793128448, 4194304, 2, 1789473447);
INSERT INTO server_defaults VALUES
(4194304, 'easy', 'maze', 'en');
INSERT INTO morning_posts VALUES
(4194304, 100, 7, 'Europe/Berlin', 1789534800, 739874, 1789448400, 3417062156080268130, NULL);
INSERT INTO champion_roles VALUES
(4194304, 31, NULL);
INSERT INTO role_holders VALUES
(4194304, 31, 2, 1);
