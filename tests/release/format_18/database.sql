-- A database that the release at 5a7fa2c wrote while simulated players raced. Never edit it.

CREATE TABLE schema_versions (version INTEGER PRIMARY KEY);
CREATE TABLE processes (id TEXT PRIMARY KEY, shard_count INTEGER NOT NULL, shard_ids TEXT NOT NULL, started_at BIGINT NOT NULL, seen_at BIGINT NOT NULL, beats BIGINT NOT NULL, stopped INTEGER NOT NULL, twin_id TEXT, twin_seen_at BIGINT NOT NULL);
CREATE TABLE races (id BIGINT PRIMARY KEY, guild_id BIGINT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, controls TEXT NOT NULL, seed BIGINT NOT NULL, layout TEXT NOT NULL, started_at BIGINT NOT NULL, outcome TEXT, counted INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'race', event_id BIGINT, void_turn INTEGER NOT NULL DEFAULT 0, decided INTEGER NOT NULL DEFAULT 0, stopped_by INTEGER);
CREATE TABLE results (race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE, seat INTEGER NOT NULL, guild_id BIGINT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, started_at BIGINT NOT NULL, user_id BIGINT, name TEXT NOT NULL, place INTEGER, time_ms INTEGER, steps INTEGER NOT NULL, taps INTEGER NOT NULL, beat_agent INTEGER NOT NULL, left_early INTEGER NOT NULL, inputs TEXT NOT NULL, counted INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'race', start_ms INTEGER NOT NULL DEFAULT 0, standing INTEGER NOT NULL DEFAULT 0, held_ms INTEGER, PRIMARY KEY (race_id, seat));
CREATE TABLE members (guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, name TEXT NOT NULL, hidden INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (guild_id, user_id));
CREATE TABLE rating_changes (race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE, seat INTEGER NOT NULL, guild_id BIGINT NOT NULL, turn BIGINT NOT NULL, started_at BIGINT NOT NULL, counted INTEGER NOT NULL DEFAULT 1, user_id BIGINT, finish INTEGER NOT NULL, old_mu DOUBLE PRECISION NOT NULL, old_sigma DOUBLE PRECISION NOT NULL, mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL, points INTEGER NOT NULL, alias BIGINT, keeps_gain INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (race_id, seat));
CREATE TABLE ratings (guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, started_at BIGINT NOT NULL, mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL, points INTEGER NOT NULL, PRIMARY KEY (guild_id, user_id));
CREATE TABLE daily_mazes (day INTEGER PRIMARY KEY, seed BIGINT NOT NULL, layout TEXT NOT NULL);
CREATE TABLE daily_attempts (user_id BIGINT NOT NULL, day INTEGER NOT NULL, guild_id BIGINT NOT NULL, race_id BIGINT NOT NULL, started_at BIGINT NOT NULL, closed INTEGER NOT NULL DEFAULT 0, counted INTEGER NOT NULL DEFAULT 1, time_ms INTEGER, extra_taps INTEGER, medal INTEGER NOT NULL DEFAULT 0, extra_time_s INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (user_id, day));
CREATE TABLE daily_shares (user_id BIGINT NOT NULL, day INTEGER NOT NULL, channel_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, PRIMARY KEY (user_id, day, channel_id), FOREIGN KEY (user_id, day) REFERENCES daily_attempts (user_id, day) ON DELETE CASCADE);
CREATE TABLE spent_attempts (day INTEGER NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (day, mark));
CREATE TABLE erasures (mark TEXT PRIMARY KEY, as_of BIGINT NOT NULL, day INTEGER NOT NULL);
CREATE TABLE departures (guild_id BIGINT PRIMARY KEY, departed_at BIGINT NOT NULL);
CREATE TABLE chats (guild_id BIGINT PRIMARY KEY);
CREATE TABLE level_changes (race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE, seat INTEGER NOT NULL, guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, mode TEXT NOT NULL, turn INTEGER NOT NULL, started_at BIGINT NOT NULL, counted INTEGER NOT NULL DEFAULT 1, raced_level INTEGER NOT NULL, won INTEGER NOT NULL, old_level INTEGER NOT NULL, level INTEGER NOT NULL, moves INTEGER NOT NULL, PRIMARY KEY (race_id, seat));
CREATE TABLE cups (id BIGINT PRIMARY KEY, guild_id BIGINT NOT NULL, channel_id BIGINT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, seed BIGINT NOT NULL, rounds INTEGER NOT NULL, phase TEXT NOT NULL, round INTEGER NOT NULL, deadline BIGINT NOT NULL, is_over INTEGER NOT NULL DEFAULT 0, final_id BIGINT, lapses_at BIGINT NOT NULL DEFAULT 0, host_seen_at BIGINT NOT NULL DEFAULT 0, message_id BIGINT, contested INTEGER NOT NULL DEFAULT 0, season_turn INTEGER, placed INTEGER NOT NULL DEFAULT 0, starts_at BIGINT, called_at BIGINT NOT NULL DEFAULT 0, call_sent INTEGER NOT NULL DEFAULT 0);
CREATE TABLE cup_entrants (cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE, user_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, name TEXT NOT NULL, entered_by BIGINT NOT NULL, is_host INTEGER NOT NULL DEFAULT 0, playing INTEGER NOT NULL DEFAULT 1, checked_in INTEGER NOT NULL DEFAULT 0, division INTEGER, PRIMARY KEY (cup_id, user_id));
CREATE TABLE cup_runs (cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE, round INTEGER NOT NULL, user_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, race_id BIGINT NOT NULL, attempt INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (cup_id, round, user_id));
CREATE TABLE cup_wins (race_id BIGINT PRIMARY KEY REFERENCES races (id) ON DELETE CASCADE, cup_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, won_at BIGINT NOT NULL);
CREATE TABLE server_defaults (guild_id BIGINT PRIMARY KEY, difficulty TEXT NOT NULL, mode TEXT NOT NULL, language TEXT NOT NULL DEFAULT '');
CREATE TABLE morning_posts (guild_id BIGINT PRIMARY KEY, channel_id BIGINT NOT NULL, hour INTEGER NOT NULL, time_zone TEXT NOT NULL, due_at BIGINT NOT NULL, last_day INTEGER NOT NULL DEFAULT 1, first_try_at BIGINT NOT NULL DEFAULT 0, claim BIGINT NOT NULL DEFAULT 0, refusal INTEGER);
CREATE TABLE champion_roles (guild_id BIGINT PRIMARY KEY, role_id BIGINT NOT NULL, refusal INTEGER);
CREATE TABLE role_holders (guild_id BIGINT NOT NULL, role_id BIGINT NOT NULL, user_id BIGINT NOT NULL, settled INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (guild_id, role_id, user_id));
CREATE TABLE preferences (user_id BIGINT PRIMARY KEY, text_board INTEGER NOT NULL DEFAULT 0, told_of_rival INTEGER NOT NULL DEFAULT 0);
CREATE TABLE bans (guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, PRIMARY KEY (guild_id, user_id));
CREATE TABLE cup_places (cup_id BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE, user_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, place INTEGER NOT NULL, points INTEGER NOT NULL, won_division INTEGER NOT NULL, PRIMARY KEY (cup_id, user_id));
CREATE TABLE cup_schedules (guild_id BIGINT PRIMARY KEY, channel_id BIGINT NOT NULL, weekday INTEGER, minute INTEGER NOT NULL, rounds INTEGER NOT NULL, mode TEXT, served_until BIGINT NOT NULL, served_at BIGINT NOT NULL, refusal INTEGER);
CREATE TABLE challenges (id BIGINT PRIMARY KEY, guild_id BIGINT NOT NULL, user_id BIGINT NOT NULL, name TEXT NOT NULL, mode TEXT NOT NULL, controls TEXT NOT NULL, seed BIGINT NOT NULL, layout TEXT NOT NULL, from_race BIGINT, from_file INTEGER NOT NULL, agent_inputs TEXT NOT NULL, played_at BIGINT NOT NULL);
CREATE TABLE first_tries (challenge_id BIGINT NOT NULL REFERENCES challenges (id) ON DELETE CASCADE, user_id BIGINT NOT NULL, guild_id BIGINT NOT NULL, race_id BIGINT NOT NULL, PRIMARY KEY (challenge_id, user_id));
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
(10),
(11),
(12),
(13),
(14),
(15),
(16),
(17),
(18);
INSERT INTO processes VALUES
('3977b56a0dfb4bbc8b1d197b47530871', 1, '[0]', 1797617124, 1797617124, 1, 0, NULL, 0);
INSERT INTO races VALUES
(1583091403959828480, 4194304, 'maze', 'easy', 'run', 3018837385486034591, '....#..#
#.#..#..
..###..#
.#...#.#
..##.#..
.###..#.
..#.#...
#.....#.', 1797508803, 'complete', 1, 'cup run', 1583091400092680192, 0, 1, NULL),
(1583091403938856960, 4194304, 'maze', 'easy', 'run', 3018837385486034591, '....#..#
#.#..#..
..###..#
.#...#.#
..##.#..
.###..#.
..#.#...
#.....#.', 1797508803, 'complete', 1, 'cup run', 1583091400092680192, 0, 1, NULL),
(1583091403955634176, 4194304, 'maze', 'easy', 'run', 3018837385486034591, '....#..#
#.#..#..
..###..#
.#...#.#
..##.#..
.###..#.
..#.#...
#.....#.', 1797508803, 'complete', 1, 'cup run', 1583091400092680192, 0, 1, NULL),
(1583091430935218576, 4194304, 'maze', 'easy', 'run', 3641603982383516983, '..#.#..#
.#..##..
.#.#..#.
...#.#..
.##..#.#
..#.##.#
.#......
...#.##.', 1797508822, 'complete', 1, 'cup final', 1583091400092680192, 0, 1, NULL),
(1583091762874810368, 4194304, 'maze', 'easy', 'run', 2984571678064040283, '..#.....
#.#.###.
#...#...
..#..#.#
.##.#...
...#..#.
.#.#.#..
..#...#.', 1797508888, 'complete', 1, 'cup run', 1583091759062188032, 0, 1, NULL),
(1583091762879004672, 4194304, 'maze', 'easy', 'run', 2984571678064040283, '..#.....
#.#.###.
#...#...
..#..#.#
.##.#...
...#..#.
.#.#.#..
..#...#.', 1797508888, 'complete', 1, 'cup run', 1583091759062188032, 0, 1, NULL),
(1583091762883198976, 4194304, 'maze', 'easy', 'run', 2984571678064040283, '..#.....
#.#.###.
#...#...
..#..#.#
.##.#...
...#..#.
.#.#.#..
..#...#.', 1797508888, 'complete', 1, 'cup run', 1583091759062188032, 0, 1, NULL),
(1583091787761525648, 4194304, 'maze', 'easy', 'run', 7574918311415852851, '..##....
#....##.
.#.#..#.
...##.#.
#.#..##.
#..#....
.##.#.##
........', 1797508907, 'complete', 1, 'cup final', 1583091759062188032, 0, 1, NULL),
(1583092119784914944, 4194304, 'maze', 'easy', 'run', 181506514985026603, '.......#
.#.###..
##.#..#.
...#.##.
.##.....
#.#.#.#.
....##.#
.##.....', 1797508973, 'complete', 1, 'cup run', 1583092115854852096, 0, 1, NULL),
(1583092119772332032, 4194304, 'maze', 'easy', 'run', 181506514985026603, '.......#
.#.###..
##.#..#.
...#.##.
.##.....
#.#.#.#.
....##.#
.##.....', 1797508973, 'complete', 1, 'cup run', 1583092115854852096, 0, 1, NULL),
(1583092119755554817, 4194304, 'maze', 'easy', 'run', 181506514985026603, '.......#
.#.###..
##.#..#.
...#.##.
.##.....
#.#.#.#.
....##.#
.##.....', 1797508973, 'complete', 1, 'cup run', 1583092115854852096, 0, 1, NULL),
(1583092119755554816, 4194304, 'maze', 'easy', 'run', 181506514985026603, '.......#
.#.###..
##.#..#.
...#.##.
.##.....
#.#.#.#.
....##.#
.##.....', 1797508973, 'complete', 1, 'cup run', 1583092115854852096, 0, 1, NULL),
(1583092151501760747, 4194304, 'maze', 'easy', 'run', 5375270654777870840, '..#...##
.##.#..#
.....##.
.###....
#...###.
.##.....
...###.#
.#......', 1797508994, 'complete', 1, 'cup final', 1583092115854852096, 0, 1, NULL),
(1583092485033295872, 4194304, 'maze', 'easy', 'run', 8375795825036729844, '......#.
###.#.#.
....#.#.
.####.#.
.#...#..
.#.#.#.#
..##.#.#
#.......', 1797509060, 'complete', 1, 'cup run', 1583092481254227968, 0, 1, NULL),
(1583092485066850304, 4194304, 'maze', 'easy', 'run', 8375795825036729844, '......#.
###.#.#.
....#.#.
.####.#.
.#...#..
.#.#.#.#
..##.#.#
#.......', 1797509060, 'complete', 1, 'cup run', 1583092481254227968, 0, 1, NULL),
(1583092485066850305, 4194304, 'maze', 'easy', 'run', 8375795825036729844, '......#.
###.#.#.
....#.#.
.####.#.
.#...#..
.#.#.#.#
..##.#.#
#.......', 1797509060, 'complete', 1, 'cup run', 1583092481254227968, 0, 1, NULL),
(1583092505781104282, 4194304, 'maze', 'easy', 'run', 1980241222855773941, '.#......
...#.##.
.#..#...
..###.##
.#....#.
.#.##.#.
.#..#...
.#.#..#.', 1797509078, 'complete', 1, 'cup final', 1583092481254227968, 0, 1, NULL),
(1583092839917551616, 4194304, 'maze', 'easy', 'run', 3584461299708383994, '....#...
###...#.
....####
.#.#..#.
.##.#.#.
.#..#.#.
...##...
.#....#.', 1797509145, 'complete', 1, 'cup run', 1583092836012654592, 0, 1, NULL),
(1583092839900774400, 4194304, 'maze', 'easy', 'run', 3584461299708383994, '....#...
###...#.
....####
.#.#..#.
.##.#.#.
.#..#.#.
...##...
.#....#.', 1797509145, 'complete', 1, 'cup run', 1583092836012654592, 0, 1, NULL),
(1583092839917551617, 4194304, 'maze', 'easy', 'run', 3584461299708383994, '....#...
###...#.
....####
.#.#..#.
.##.#.#.
.#..#.#.
...##...
.#....#.', 1797509145, 'complete', 1, 'cup run', 1583092836012654592, 0, 1, NULL),
(1583092866889816952, 4194304, 'maze', 'easy', 'run', 3856957380441106266, '..#.#...
#.....#.
.###.##.
....#...
#.#...#.
.#.##.#.
....#.##
#.#.....', 1797509164, 'complete', 1, 'cup final', 1583092836012654592, 0, 1, NULL),
(1583093202238308352, 4194304, 'maze', 'easy', 'run', 1233919279320928298, '...#..##
##..#..#
...#.#..
.#...#.#
.#.##...
.#....#.
.#.#.#..
#..#..#.', 1797509231, 'complete', 1, 'cup run', 1583093198358577152, 0, 1, NULL),
(1583093202263474176, 4194304, 'maze', 'easy', 'run', 1233919279320928298, '...#..##
##..#..#
...#.#..
.#...#.#
.#.##...
.#....#.
.#.#.#..
#..#..#.', 1797509231, 'complete', 1, 'cup run', 1583093198358577152, 0, 1, NULL),
(1583093202267668480, 4194304, 'maze', 'easy', 'run', 1233919279320928298, '...#..##
##..#..#
...#.#..
.#...#.#
.#.##...
.#....#.
.#.#.#..
#..#..#.', 1797509231, 'complete', 1, 'cup run', 1583093198358577152, 0, 1, NULL),
(1583093229240582060, 4194304, 'maze', 'easy', 'run', 5082513832886728665, '.#.....#
.#.###..
.#.#.#.#
.#.#.#..
...#.##.
.#.#....
.#..###.
..#...#.', 1797509251, 'complete', 1, 'cup final', 1583093198358577152, 0, 1, NULL),
(1583093560025022464, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560037605376, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560029216769, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560016633857, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560054382592, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560016633856, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560020828160, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560045993984, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560033411072, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560012439552, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093560029216768, 4194304, 'maze', 'easy', 'run', 4067842884526503362, '....#.#.
.##.....
...#.#.#
##..#.#.
...#....
.###.#.#
.#....##
...##...', 1797509317, 'complete', 1, 'cup run', 1583093555256098816, 0, 1, NULL),
(1583093806802008802, 4194304, 'maze', 'easy', 'run', 5215389816265151663, '...#....
##..##.#
.#.#....
.#.#.##.
.#.#..#.
...#.#..
.#....#.
..#.#.#.', 1797509389, 'complete', 1, 'cup final', 1583093555256098816, 0, 1, NULL),
(1583094142550933504, 4194304, 'maze', 'easy', 'run', 4715072612879906586, '..##....
#....##.
..#.#...
.#.#.##.
.#......
.#.####.
..#.#...
#.#...#.', 1797509456, 'complete', 1, 'cup run', 1583094138536984576, 0, 1, NULL),
(1583094142563516417, 4194304, 'maze', 'easy', 'run', 4715072612879906586, '..##....
#....##.
..#.#...
.#.#.##.
.#......
.#.####.
..#.#...
#.#...#.', 1797509456, 'complete', 1, 'cup run', 1583094138536984576, 0, 1, NULL),
(1583094142563516416, 4194304, 'maze', 'easy', 'run', 4715072612879906586, '..##....
#....##.
..#.#...
.#.#.##.
.#......
.#.####.
..#.#...
#.#...#.', 1797509456, 'complete', 1, 'cup run', 1583094138536984576, 0, 1, NULL),
(1583094142534156288, 4194304, 'maze', 'easy', 'run', 4715072612879906586, '..##....
#....##.
..#.#...
.#.#.##.
.#......
.#.####.
..#.#...
#.#...#.', 1797509456, 'complete', 1, 'cup run', 1583094138536984576, 0, 1, NULL),
(1583094352060826839, 4194304, 'maze', 'easy', 'run', 5816497446257569881, '........
.######.
#.......
..###.##
#.#...#.
###.##..
#....#.#
..##....', 1797509519, 'complete', 1, 'cup final', 1583094138536984576, 0, 1, NULL),
(1583094407303790593, 4194304, 'maze', 'easy', 'run', 5521201765711228626, '.......#
.#.#.##.
..#.#...
.#...#.#
.#.#.#..
.#.#.##.
.#.#....
....#.#.', 1797509519, 'complete', 1, 'cup run', 1583094138536984576, 0, 1, NULL),
(1583094407291207680, 4194304, 'maze', 'easy', 'run', 5521201765711228626, '.......#
.#.#.##.
..#.#...
.#...#.#
.#.#.#..
.#.#.##.
.#.#....
....#.#.', 1797509519, 'complete', 1, 'cup run', 1583094138536984576, 0, 1, NULL),
(1583094679660920832, 4194304, 'maze', 'easy', 'run', 5068518798229776531, '...#.#..
.#.....#
..###.##
.#.....#
.#.#.##.
#..#....
#.#.####
........', 1797509584, 'complete', 1, 'cup run', 1583094675869270016, 0, 1, NULL),
(1583094679652532224, 4194304, 'maze', 'easy', 'run', 5068518798229776531, '...#.#..
.#.....#
..###.##
.#.....#
.#.#.##.
#..#....
#.#.####
........', 1797509584, 'complete', 1, 'cup run', 1583094675869270016, 0, 1, NULL),
(1583094679669309440, 4194304, 'maze', 'easy', 'run', 5068518798229776531, '...#.#..
.#.....#
..###.##
.#.....#
.#.#.##.
#..#....
#.#.####
........', 1797509584, 'complete', 1, 'cup run', 1583094675869270016, 0, 1, NULL),
(1583094706698041409, 4194304, 'maze', 'easy', 'run', 570576685538020777, '..#.....
#...###.
#.#...#.
..#.#..#
##..##..
...#..#.
.##.#.##
........', 1797509603, 'complete', 1, 'cup final', 1583094675869270016, 0, 1, NULL),
(1583095041998454784, 4194304, 'maze', 'easy', 'run', 6618741159142279741, '.#.#.##.
........
#.#.##.#
..##..#.
#...#.#.
..#.#...
.#.#.#.#
........', 1797509670, 'complete', 1, 'cup run', 1583095038173249536, 0, 1, NULL),
(1583095041998454785, 4194304, 'maze', 'easy', 'run', 6618741159142279741, '.#.#.##.
........
#.#.##.#
..##..#.
#...#.#.
..#.#...
.#.#.#.#
........', 1797509670, 'complete', 1, 'cup run', 1583095038173249536, 0, 1, NULL),
(1583095041969094656, 4194304, 'maze', 'easy', 'run', 6618741159142279741, '.#.#.##.
........
#.#.##.#
..##..#.
#...#.#.
..#.#...
.#.#.#.#
........', 1797509670, 'complete', 1, 'cup run', 1583095038173249536, 0, 1, NULL),
(1583095066880620200, 4194304, 'maze', 'easy', 'run', 457380681191578132, '.#..#.#.
.#.#....
...#.#.#
.#...#..
.#.##.#.
#..#....
..##.##.
.#....#.', 1797509689, 'complete', 1, 'cup final', 1583095038173249536, 0, 1, NULL),
(1583095396232593408, 4194304, 'maze', 'hard', 'run', 2039119943687723724, '........
#.####.#
.#.....#
.#.####.
....#...
.##...#.
...##..#
.#...#..', 1797509758, 'complete', 1, 'race', 1583095396232593408, 0, 1, NULL),
(1583095462708117504, 4194304, 'maze', 'medium', 'run', 2039119943687723724, '........
#.####.#
.#.....#
.#.####.
....#...
.##...#.
...##..#
.#...#..', 1797509773, 'complete', 1, 'challenge', 1583095459289759744, 0, 1, NULL),
(1583095498246455296, 4194304, 'maze', 'hard', 'run', 5134327459162675120, '...#.##.
##......
...##.#.
.#..#..#
..#.###.
.#.#....
.#.#.###
........', 1797509782, 'complete', 1, 'race', 1583095498246455296, 0, 1, NULL),
(1583095654127763456, 4194304, 'maze', 'hard', 'run', 1228320887535867595, '.###....
.....##.
.##.##..
...#...#
#.#..#..
##..#..#
#.##.#.#
........', 1797509819, 'complete', 1, 'race', 1583095654127763456, 0, 1, NULL),
(1583095810537553920, 4194304, 'maze', 'hard', 'run', 3865875329656804758, '..#.....
#...#.#.
..#..#.#
#.#.#...
#..#..#.
..##.#..
.#...###
...#....', 1797509856, 'complete', 1, 'race', 1583095810537553920, 0, 1, NULL),
(1583095969572978688, 4194304, 'maze', 'hard', 'run', 4986947095633979044, '....#...
.##...##
...#.#..
#.#.#.#.
#.#.#...
..#..#.#
.#.#.#.#
........', 1797509894, 'complete', 0, 'race', 1583095969572978688, 1, 1, NULL),
(1583096122610548736, 4194304, 'maze', 'level 5', 'run', 5265749391392088512, '..##....
#....##.
.##.###.
...#....
.#...###
#.##.#..
...#.#.#
.#......', 1797509931, 'complete', 1, 'rival', 1583096122610548736, 0, 1, NULL),
(1583096273873928192, 4194304, 'maze', 'hard', 'run', 5167461299025127992, '.#..#...
.#.##.#.
.#.#..#.
...#.##.
##...#..
...#.##.
.##.#...
.#....#.', 1797509968, 'complete', 1, 'handicap', 1583096273873928192, 0, 1, NULL),
(1583096333902807040, 4194304, 'ice', 'medium', 'run', 6290364617955584047, '.........
.#..#....
.....#..#
...#..#S.
........#
#..T#....
.........
#......#.
#...##.#.', 1797509981, 'complete', 1, 'race', 1583096333902807040, 0, 1, NULL),
(1583096495328985088, 4194304, 'maze', 'hard', 'run', 950521141494289803, '......#.
#.#.##..
...#...#
.#...##.
.#.###..
..##...#
#....###
##.#....', 1797510020, 'complete', 1, 'race', 1583096495328985088, 0, 1, NULL),
(1583096523399668444, 4194304, 'maze', 'hard', 'run', 5268430586848198545, '......#.
.##.#.#.
..#.#.#.
#.#..##.
#..#....
.##..#.#
..#.#.##
#.......', 1797510031, 'complete', 1, 'race', 1583096495328985088, 0, 1, NULL),
(1583096710677135360, 4194304, 'maze', 'hard', 'run', 1732804360746816839, '.#......
.##.###.
..#...#.
#...###.
.#.#....
.#.#.#.#
...#.#.#
.##..#..', 1797510071, 'stopped', 1, 'race', 1583096710677135360, 0, 1, 2),
(1583096865480507392, 4194304, 'cave', 'easy', 'run', 898638452777906691, 'wwwwwwwwwwwwwwwwwwwwwwwwww
wxx.....xxx.....o..x--b-.w
w..o.................o...w
w.xx...........x.oooooo..w
ww...............xxx.....w
wwoo...xxxoo...A..oxxx.w.w
wwo.---...x..........o.w.w
ww.--c-..............xow.w
ww.......---.........x.x.w
w.oox...--b-xxx......x.e.w
w.................wwwwww.w
w......--c-..............w
wwwwwwwwwwwwwwwwwwwwwwwwww', 1797510108, 'time up', 1, 'race', 1583096865480507392, 0, 1, NULL),
(1583098577020780544, 4194304, 'cave', 'easy', 'run', 6568062526259002153, 'wwwwwwwwwwwwwwwwwwwwwwwwww
w..---..x..x.....xoo.....w
w.--c-....x......oo..x..xw
wxxx..---ooo........e....w
w.oo.--b-....---...ooo...w
w...........--b-........ow
wAoo...x.................w
w......x.xx.........www..w
w..o..................x..w
wxxx...o.xxx....--c-.....w
w.....x......ooo.---oo.w.w
wwwww.....x..x.........wxw
wwwwwwwwwwwwwwwwwwwwwwwwww', 1797510516, 'time up', 1, 'race', 1583098577020780544, 0, 1, NULL),
(1583100254989844480, 12582912, 'maze', 'easy', 'run', 5205378733842821175, '......#.
.#.##...
.#.#.#.#
.#...#.#
..###...
##....#.
...###.#
.#......', 1797510916, 'complete', 1, 'race', 1583100254989844480, 0, 1, NULL),
(1583100412230107136, 8388608, 'maze', 'hard', 'run', 5709355792684156340, '......#.
###.#.#.
....##..
.###.#.#
.....#..
.##.##.#
.#.#....
.....##.', 1797510953, 'complete', 1, 'race', 1583100412230107136, 0, 1, NULL),
(1583100567306108928, 4194304, 'maze', 'medium', 'run', 4578615535636952543, '..#.##..
#......#
#.##.##.
....#.#.
.##...#.
.###.#..
..#.##.#
#.......', 1797510990, 'complete', 1, 'challenge', 1583100567213834240, 0, 1, NULL),
(1583100606241832960, 4194304, 'maze', 'medium', 'run', 4578615535636952543, '..#.##..
#......#
#.##.##.
....#.#.
.##...#.
.###.#..
..#.##.#
#.......', 1797511000, 'complete', 1, 'challenge', 1583100567213834240, 0, 1, NULL),
(1583100640995835904, 4194304, 'maze', 'medium', 'run', 4578615535636952543, '..#.##..
#......#
#.##.##.
....#.#.
.##...#.
.###.#..
..#.##.#
#.......', 1797511008, 'complete', 1, 'challenge', 1583100567213834240, 0, 1, NULL),
(1583100671509397504, 4194304, 'maze', 'medium', 'run', 4578615535636952543, '..#.##..
#......#
#.##.##.
....#.#.
.##...#.
.###.#..
..#.##.#
#.......', 1797511015, 'complete', 1, 'challenge', 1583100567213834240, 0, 1, NULL),
(1583100708624793600, 4194304, 'maze', 'medium', 'run', 1, '...
##.
...
.##
...', 1797511024, 'complete', 1, 'challenge', 1583100708498964480, 0, 1, NULL),
(1583197129323577344, 4194304, 'maze', 'easy', 'run', 2148625970167322488, '.#....##
...#.#.#
###..#..
..#.#..#
.#....#.
.#.#.#..
...###.#
.#......', 1797534010, 'complete', 1, 'cup run', 1583181987849785408, 0, 1, NULL),
(1583197129352937472, 4194304, 'maze', 'easy', 'run', 2148625970167322488, '.#....##
...#.#.#
###..#..
..#.#..#
.#....#.
.#.#.#..
...###.#
.#......', 1797534010, 'complete', 1, 'cup run', 1583181987849785408, 0, 1, NULL),
(1583197129352937473, 4194304, 'maze', 'easy', 'run', 2148625970167322488, '.#....##
...#.#.#
###..#..
..#.#..#
.#....#.
.#.#.#..
...###.#
.#......', 1797534010, 'complete', 1, 'cup run', 1583181987849785408, 0, 1, NULL),
(1583197156591596624, 4194304, 'maze', 'easy', 'run', 4294419225162543855, '...#....
#.#.#.#.
..#.#.#.
.#...#..
.#.#..#.
..#.#...
#.#.#.#.
......#.', 1797534029, 'complete', 1, 'cup final', 1583181987849785408, 0, 1, NULL),
(1583539342704377856, 4194304, 'big maze', 'daily', 'run', 8517243419786437073, '....#.##...
.#.#....##.
.##..###.#.
.#..##...#.
...#...##..
#.#..#....#
#.#.#..##.#
..##..#.#..
.#...#...#.
.#.#...#.#.
....#.#..#.', 1797615603, 'complete', 1, 'daily', NULL, 0, 1, NULL),
(1583539393816166400, 4194304, 'big maze', 'daily', 'run', 8517243419786437073, '....#.##...
.#.#....##.
.##..###.#.
.#..##...#.
...#...##..
#.#..#....#
#.#.#..##.#
..##..#.#..
.#...#...#.
.#.#...#.#.
....#.#..#.', 1797615615, 'complete', 1, 'daily', NULL, 0, 1, NULL),
(1583539451982774272, 4194304, 'big maze', 'daily', 'run', 8517243419786437073, '....#.##...
.#.#....##.
.##..###.#.
.#..##...#.
...#...##..
#.#..#....#
#.#.#..##.#
..##..#.#..
.#...#...#.
.#.#...#.#.
....#.#..#.', 1797615629, 'complete', 1, 'daily', NULL, 0, 1, NULL),
(1583545692981297152, 4194304, 'maze', 'medium', 'run', 1658055622473315367, '....#...
#.#.#.#.
..#.#.#.
#.#...#.
..##.#..
#..#.##.
..#.#...
.#....#.', 1797617117, NULL, 1, 'handicap', 1583545692981297152, 0, 1, NULL);
INSERT INTO results VALUES
(1583091403959828480, 1, 4194304, 'maze', 'easy', 1797508803, 1, 'Ann', 1, 3314, 18, 12, 0, 0, '[[19,"right"],[316,"down"],[612,"left"],[920,"down"],[1214,"down"],[1516,"right"],[1815,"down"],[2115,"right"],[2419,"right"],[2712,"up"],[3012,"right"],[3314,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583091403938856960, 1, 4194304, 'maze', 'easy', 1797508803, 2, 'Bob', 1, 4418, 18, 12, 0, 0, '[[18,"right"],[419,"down"],[817,"left"],[1217,"down"],[1620,"down"],[2019,"right"],[2420,"down"],[2815,"right"],[3211,"right"],[3612,"up"],[4021,"right"],[4418,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583091403955634176, 1, 4194304, 'maze', 'easy', 1797508803, 3, 'Cat', 1, 5507, 18, 12, 0, 0, '[[0,"right"],[503,"down"],[1004,"left"],[1501,"down"],[2008,"down"],[2508,"right"],[3007,"down"],[3500,"right"],[4000,"right"],[4505,"up"],[5010,"right"],[5507,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583091430935218576, 1, 4194304, 'maze', 'easy', 1797508822, 1, 'Ann', 1, 2913, 16, 10, 1, 0, '[[212,"down"],[511,"down"],[815,"down"],[1115,"right"],[1417,"up"],[1709,"right"],[2017,"right"],[2308,"right"],[2615,"right"],[2913,"down"]]', 1, 'cup final', 0, 0, NULL),
(1583091430935218576, 2, 4194304, 'maze', 'easy', 1797508822, 2, 'Bob', 2, 3814, 16, 10, 1, 0, '[[214,"down"],[617,"down"],[1015,"down"],[1414,"right"],[1813,"up"],[2215,"right"],[2616,"right"],[3017,"right"],[3415,"right"],[3814,"down"]]', 1, 'cup final', 0, 1, NULL),
(1583091430935218576, 3, 4194304, 'maze', 'easy', 1797508822, 3, 'Cat', 3, 4713, 16, 10, 1, 0, '[[208,"down"],[718,"down"],[1213,"down"],[1713,"right"],[2214,"up"],[2713,"right"],[3218,"right"],[3715,"right"],[4212,"right"],[4713,"down"]]', 1, 'cup final', 0, 2, NULL),
(1583091430935218576, 0, 4194304, 'maze', 'easy', 1797508822, NULL, 'Agent', NULL, NULL, 2, 3, 0, 0, '[[1600,"wait"],[2750,"down"],[3900,"down"]]', 1, 'cup final', 0, 3, NULL),
(1583091762874810368, 2, 4194304, 'maze', 'easy', 1797508888, 2, 'Bob', 1, 3019, 20, 11, 0, 0, '[[18,"right"],[312,"down"],[618,"right"],[916,"up"],[1219,"right"],[1513,"down"],[1812,"left"],[2117,"down"],[2414,"right"],[2711,"down"],[3019,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583091762879004672, 1, 4194304, 'maze', 'easy', 1797508888, 1, 'Ann', 1, 4007, 20, 11, 0, 0, '[[0,"right"],[405,"down"],[809,"right"],[1208,"up"],[1608,"right"],[2000,"down"],[2406,"left"],[2803,"down"],[3206,"right"],[3608,"down"],[4007,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583091762883198976, 3, 4194304, 'maze', 'easy', 1797508888, 3, 'Cat', 1, 5017, 20, 11, 0, 0, '[[13,"right"],[518,"down"],[1020,"right"],[1513,"up"],[2013,"right"],[2513,"down"],[3019,"left"],[3522,"down"],[4014,"right"],[4513,"down"],[5017,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583091787761525648, 2, 4194304, 'maze', 'easy', 1797508907, 2, 'Bob', 1, 2914, 20, 10, 1, 0, '[[213,"right"],[511,"down"],[813,"right"],[1110,"right"],[1416,"up"],[1714,"right"],[2014,"down"],[2317,"left"],[2611,"down"],[2914,"right"]]', 1, 'cup final', 0, 0, NULL),
(1583091787761525648, 1, 4194304, 'maze', 'easy', 1797508907, 1, 'Ann', 2, 3815, 20, 10, 1, 0, '[[219,"right"],[619,"down"],[1011,"right"],[1410,"right"],[1817,"up"],[2216,"right"],[2617,"down"],[3016,"left"],[3412,"down"],[3815,"right"]]', 1, 'cup final', 0, 1, NULL),
(1583091787761525648, 3, 4194304, 'maze', 'easy', 1797508907, 3, 'Cat', 3, 4717, 20, 10, 1, 0, '[[211,"right"],[713,"down"],[1217,"right"],[1719,"right"],[2214,"up"],[2711,"right"],[3213,"down"],[3714,"left"],[4213,"down"],[4717,"right"]]', 1, 'cup final', 0, 2, NULL),
(1583091787761525648, 0, 4194304, 'maze', 'easy', 1797508907, NULL, 'Agent', NULL, NULL, 1, 3, 0, 0, '[[1600,"wait"],[2750,"right"],[3900,"wait"]]', 1, 'cup final', 0, 3, NULL),
(1583092119784914944, 1, 4194304, 'maze', 'easy', 1797508973, 1, 'Ann', 1, 3296, 22, 12, 0, 0, '[[0,"right"],[304,"right"],[601,"down"],[898,"right"],[1195,"down"],[1498,"left"],[1802,"left"],[2099,"left"],[2395,"down"],[2700,"down"],[2996,"right"],[3296,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583092119772332032, 3, 4194304, 'maze', 'easy', 1797508973, 3, 'Cat', 1, 4412, 22, 12, 0, 0, '[[14,"right"],[413,"right"],[812,"down"],[1208,"right"],[1609,"down"],[2009,"left"],[2416,"left"],[2813,"left"],[3216,"down"],[3616,"down"],[4011,"right"],[4412,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583092119755554817, 2, 4194304, 'maze', 'easy', 1797508973, 2, 'Bob', 1, 5505, 22, 12, 0, 0, '[[0,"right"],[501,"right"],[1006,"down"],[1506,"right"],[1999,"down"],[2503,"left"],[3001,"left"],[3505,"left"],[4005,"down"],[4499,"down"],[5000,"right"],[5505,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583092151501760747, 1, 4194304, 'maze', 'easy', 1797508994, 1, 'Ann', 1, 2613, 16, 9, 1, 0, '[[204,"down"],[505,"right"],[811,"right"],[1106,"down"],[1409,"right"],[1707,"down"],[2011,"left"],[2304,"down"],[2613,"right"]]', 1, 'cup final', 0, 0, NULL),
(1583092151501760747, 3, 4194304, 'maze', 'easy', 1797508994, 3, 'Cat', 2, 3406, 16, 9, 1, 0, '[[205,"down"],[610,"right"],[1007,"right"],[1411,"down"],[1807,"right"],[2209,"down"],[2613,"left"],[3012,"down"],[3406,"right"]]', 1, 'cup final', 0, 1, NULL),
(1583092151501760747, 2, 4194304, 'maze', 'easy', 1797508994, 2, 'Bob', 3, 4206, 16, 9, 1, 0, '[[212,"down"],[705,"right"],[1207,"right"],[1711,"down"],[2212,"right"],[2705,"down"],[3207,"left"],[3710,"down"],[4206,"right"]]', 1, 'cup final', 0, 2, NULL),
(1583092151501760747, 0, 4194304, 'maze', 'easy', 1797508994, NULL, 'Agent', NULL, NULL, 3, 3, 0, 0, '[[1600,"down"],[2750,"down"],[3900,"right"]]', 1, 'cup final', 0, 4, NULL),
(1583092485033295872, 3, 4194304, 'maze', 'easy', 1797509060, 3, 'Cat', 1, 2397, 20, 9, 0, 0, '[[0,"right"],[300,"down"],[598,"left"],[899,"down"],[1201,"right"],[1500,"down"],[1799,"right"],[2096,"right"],[2397,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583092485066850304, 2, 4194304, 'maze', 'easy', 1797509060, 2, 'Bob', 1, 3217, 20, 9, 0, 0, '[[17,"right"],[411,"down"],[818,"left"],[1216,"down"],[1615,"right"],[2016,"down"],[2420,"right"],[2812,"right"],[3217,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583092485066850305, 1, 4194304, 'maze', 'easy', 1797509060, 1, 'Ann', 1, 4003, 20, 9, 0, 0, '[[0,"right"],[502,"down"],[1005,"left"],[1504,"down"],[2004,"right"],[2503,"down"],[2999,"right"],[3500,"right"],[4003,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583092505781104282, 3, 4194304, 'maze', 'easy', 1797509078, 3, 'Cat', 1, 3213, 20, 11, 1, 0, '[[214,"down"],[512,"right"],[813,"up"],[1116,"right"],[1413,"right"],[1718,"down"],[2021,"left"],[2313,"down"],[2622,"down"],[2918,"right"],[3213,"down"]]', 1, 'cup final', 0, 0, NULL),
(1583092505781104282, 2, 4194304, 'maze', 'easy', 1797509078, 2, 'Bob', 2, 4221, 20, 11, 1, 0, '[[215,"down"],[622,"right"],[1019,"up"],[1417,"right"],[1812,"right"],[2212,"down"],[2618,"left"],[3019,"down"],[3420,"down"],[3817,"right"],[4221,"down"]]', 1, 'cup final', 0, 1, NULL),
(1583092505781104282, 1, 4194304, 'maze', 'easy', 1797509078, 1, 'Ann', 3, 5222, 20, 11, 1, 0, '[[214,"down"],[717,"right"],[1214,"up"],[1720,"right"],[2219,"right"],[2719,"down"],[3215,"left"],[3714,"down"],[4219,"down"],[4721,"right"],[5222,"down"]]', 1, 'cup final', 0, 2, NULL),
(1583092505781104282, 0, 4194304, 'maze', 'easy', 1797509078, NULL, 'Agent', NULL, NULL, 2, 4, 0, 0, '[[1600,"down"],[2750,"wait"],[3900,"wait"],[5050,"right"]]', 1, 'cup final', 0, 3, NULL),
(1583092839917551616, 1, 4194304, 'maze', 'easy', 1797509145, 1, 'Ann', 1, 3313, 22, 12, 0, 0, '[[14,"right"],[317,"down"],[611,"down"],[917,"left"],[1216,"left"],[1512,"down"],[1814,"right"],[2118,"down"],[2418,"right"],[2713,"up"],[3019,"right"],[3313,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583092839900774400, 2, 4194304, 'maze', 'easy', 1797509145, 2, 'Bob', 1, 4422, 22, 12, 0, 0, '[[17,"right"],[413,"down"],[820,"down"],[1217,"left"],[1615,"left"],[2018,"down"],[2416,"right"],[2816,"down"],[3217,"right"],[3619,"up"],[4016,"right"],[4422,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583092839917551617, 5, 4194304, 'maze', 'easy', 1797509145, 6, 'Fay', 1, 5516, 22, 12, 0, 0, '[[21,"right"],[522,"down"],[1013,"down"],[1513,"left"],[2015,"left"],[2517,"down"],[3021,"right"],[3522,"down"],[4019,"right"],[4513,"up"],[5016,"right"],[5516,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583092866889816952, 1, 4194304, 'maze', 'easy', 1797509164, 1, 'Ann', 1, 3313, 20, 12, 1, 0, '[[16,"right"],[316,"down"],[618,"right"],[917,"right"],[1219,"right"],[1521,"up"],[1820,"right"],[2118,"down"],[2419,"left"],[2719,"down"],[3018,"down"],[3313,"right"]]', 1, 'cup final', 0, 0, NULL),
(1583092866889816952, 2, 4194304, 'maze', 'easy', 1797509164, 2, 'Bob', 2, 4414, 20, 12, 1, 0, '[[16,"right"],[416,"down"],[817,"right"],[1220,"right"],[1618,"right"],[2012,"up"],[2415,"right"],[2819,"down"],[3217,"left"],[3614,"down"],[4014,"down"],[4414,"right"]]', 1, 'cup final', 0, 1, NULL),
(1583092866889816952, 5, 4194304, 'maze', 'easy', 1797509164, 6, 'Fay', 3, 5521, 20, 12, 1, 0, '[[17,"right"],[514,"down"],[1013,"right"],[1521,"right"],[2013,"right"],[2516,"up"],[3020,"right"],[3515,"down"],[4018,"left"],[4522,"down"],[5019,"down"],[5521,"right"]]', 1, 'cup final', 0, 2, NULL),
(1583092866889816952, 0, 4194304, 'maze', 'easy', 1797509164, NULL, 'Agent', NULL, NULL, 2, 4, 0, 0, '[[1600,"wait"],[2750,"right"],[3900,"down"],[5050,"wait"]]', 1, 'cup final', 0, 3, NULL),
(1583093202238308352, 1, 4194304, 'maze', 'easy', 1797509231, 1, 'Ann', 1, 3299, 16, 12, 0, 0, '[[0,"right"],[301,"down"],[601,"down"],[906,"down"],[1204,"down"],[1501,"right"],[1802,"right"],[2097,"up"],[2398,"right"],[2700,"right"],[2999,"down"],[3299,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583093202267668480, 3, 4194304, 'maze', 'easy', 1797509231, 3, 'Cat', 1, 5510, 16, 12, 0, 0, '[[16,"right"],[517,"down"],[1012,"down"],[1513,"down"],[2011,"down"],[2507,"right"],[3007,"right"],[3516,"up"],[4008,"right"],[4515,"right"],[5017,"down"],[5510,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583093229240582060, 1, 4194304, 'maze', 'easy', 1797509251, 1, 'Ann', 1, 2615, 22, 9, 1, 0, '[[211,"down"],[513,"right"],[810,"up"],[1111,"right"],[1409,"down"],[1717,"down"],[2015,"right"],[2313,"down"],[2615,"down"]]', 1, 'cup final', 0, 0, NULL),
(1583093229240582060, 3, 4194304, 'maze', 'easy', 1797509251, 3, 'Cat', 3, 4217, 22, 9, 1, 0, '[[214,"down"],[714,"right"],[1213,"up"],[1716,"right"],[2218,"down"],[2715,"down"],[3215,"right"],[3717,"down"],[4217,"down"]]', 1, 'cup final', 0, 2, NULL),
(1583093229240582060, 0, 4194304, 'maze', 'easy', 1797509251, NULL, 'Agent', NULL, NULL, 3, 3, 0, 0, '[[1600,"down"],[2750,"down"],[3900,"down"]]', 1, 'cup final', 0, 3, NULL),
(1583093560025022464, 2, 4194304, 'maze', 'easy', 1797509317, 2, 'Bob', 1, 3317, 20, 12, 0, 0, '[[19,"down"],[315,"right"],[618,"down"],[917,"down"],[1217,"left"],[1513,"down"],[1817,"right"],[2121,"up"],[2420,"right"],[2718,"right"],[3020,"down"],[3317,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560037605376, 3, 4194304, 'maze', 'easy', 1797509317, 3, 'Cat', 1, 4412, 20, 12, 0, 0, '[[15,"down"],[417,"right"],[816,"down"],[1215,"down"],[1613,"left"],[2014,"down"],[2420,"right"],[2821,"up"],[3220,"right"],[3614,"right"],[4018,"down"],[4412,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560029216769, 1, 4194304, 'maze', 'easy', 1797509317, 1, 'Ann', 1, 5503, 20, 12, 0, 0, '[[0,"down"],[500,"right"],[1002,"down"],[1504,"down"],[2000,"left"],[2501,"down"],[2999,"right"],[3503,"up"],[4004,"right"],[4502,"right"],[5005,"down"],[5503,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560016633857, 6, 4194304, 'maze', 'easy', 1797509317, 20, 'Ida', 1, 6612, 20, 12, 0, 0, '[[17,"down"],[617,"right"],[1218,"down"],[1820,"down"],[2420,"left"],[3020,"down"],[3617,"right"],[4218,"up"],[4811,"right"],[5420,"right"],[6012,"down"],[6612,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560054382592, 6, 4194304, 'maze', 'easy', 1797509317, 21, 'Jon', 1, 7722, 20, 12, 0, 0, '[[21,"down"],[714,"right"],[1418,"down"],[2114,"down"],[2814,"left"],[3516,"down"],[4214,"right"],[4912,"up"],[5617,"right"],[6313,"right"],[7018,"down"],[7722,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560016633856, 6, 4194304, 'maze', 'easy', 1797509317, 22, 'Kim', 1, 8814, 20, 12, 0, 0, '[[18,"down"],[813,"right"],[1616,"down"],[2418,"down"],[3212,"left"],[4011,"down"],[4814,"right"],[5611,"up"],[6415,"right"],[7211,"right"],[8009,"down"],[8814,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560020828160, 6, 4194304, 'maze', 'easy', 1797509317, 23, 'Lou', 1, 9910, 20, 12, 0, 0, '[[16,"down"],[911,"right"],[1818,"down"],[2716,"down"],[3617,"left"],[4512,"down"],[5414,"right"],[6318,"up"],[7210,"right"],[8118,"right"],[9018,"down"],[9910,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560045993984, 6, 4194304, 'maze', 'easy', 1797509317, 24, 'Max', 1, 11013, 20, 12, 0, 0, '[[21,"down"],[1019,"right"],[2017,"down"],[3019,"down"],[4016,"left"],[5020,"down"],[6022,"right"],[7022,"up"],[8015,"right"],[9015,"right"],[10018,"down"],[11013,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560033411072, 6, 4194304, 'maze', 'easy', 1797509317, 25, 'Ned', 1, 12117, 20, 12, 0, 0, '[[19,"down"],[1110,"right"],[2210,"down"],[3310,"down"],[4411,"left"],[5512,"down"],[6615,"right"],[7714,"up"],[8819,"right"],[9916,"right"],[11014,"down"],[12117,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560012439552, 6, 4194304, 'maze', 'easy', 1797509317, 26, 'Oli', 1, 13213, 20, 12, 0, 0, '[[18,"down"],[1215,"right"],[2416,"down"],[3611,"down"],[4810,"left"],[6018,"down"],[7215,"right"],[8418,"up"],[9614,"right"],[10812,"right"],[12015,"down"],[13213,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093560029216768, 6, 4194304, 'maze', 'easy', 1797509317, 27, 'Pam', 1, 14322, 20, 12, 0, 0, '[[22,"down"],[1314,"right"],[2622,"down"],[3923,"down"],[5217,"left"],[6519,"down"],[7817,"right"],[9122,"up"],[10413,"right"],[11714,"right"],[13016,"down"],[14322,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583093806802008802, 2, 4194304, 'maze', 'easy', 1797509389, 2, 'Bob', 1, 3381, 22, 12, 1, 0, '[[78,"right"],[381,"down"],[677,"down"],[979,"down"],[1278,"right"],[1582,"right"],[1872,"up"],[2176,"up"],[2480,"right"],[2782,"right"],[3076,"down"],[3381,"down"]]', 1, 'cup final', 0, 0, NULL),
(1583093806802008802, 3, 4194304, 'maze', 'easy', 1797509389, 3, 'Cat', 2, 4477, 22, 12, 1, 0, '[[76,"right"],[475,"down"],[879,"down"],[1272,"down"],[1677,"right"],[2081,"right"],[2475,"up"],[2878,"up"],[3277,"right"],[3675,"right"],[4073,"down"],[4477,"down"]]', 1, 'cup final', 0, 1, NULL),
(1583093806802008802, 1, 4194304, 'maze', 'easy', 1797509389, 1, 'Ann', 3, 5581, 22, 12, 1, 0, '[[76,"right"],[581,"down"],[1080,"down"],[1579,"down"],[2080,"right"],[2576,"right"],[3076,"up"],[3581,"up"],[4073,"right"],[4578,"right"],[5076,"down"],[5581,"down"]]', 1, 'cup final', 0, 2, NULL),
(1583093806802008802, 0, 4194304, 'maze', 'easy', 1797509389, NULL, 'Agent', NULL, NULL, 3, 4, 0, 0, '[[1600,"wait"],[2750,"right"],[3900,"right"],[5050,"down"]]', 1, 'cup final', 0, 3, NULL),
(1583094142550933504, 2, 4194304, 'maze', 'easy', 1797509456, 2, 'Bob', 1, 2719, 16, 10, 0, 0, '[[17,"right"],[313,"down"],[619,"right"],[918,"right"],[1211,"up"],[1519,"right"],[1818,"down"],[2114,"down"],[2411,"down"],[2719,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583094142563516417, 1, 4194304, 'maze', 'easy', 1797509456, 1, 'Ann', 1, 3622, 16, 10, 0, 0, '[[21,"right"],[420,"down"],[817,"right"],[1221,"right"],[1622,"up"],[2017,"right"],[2422,"down"],[2818,"down"],[3216,"down"],[3622,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583094142563516416, 3, 4194304, 'maze', 'easy', 1797509456, 3, 'Cat', 1, 4518, 16, 10, 0, 0, '[[12,"right"],[516,"down"],[1018,"right"],[1520,"right"],[2019,"up"],[2520,"right"],[3015,"down"],[3511,"down"],[4018,"down"],[4518,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583094142534156288, 5, 4194304, 'maze', 'easy', 1797509456, 6, 'Fay', 1, 5395, 16, 10, 0, 0, '[[0,"right"],[597,"down"],[1201,"right"],[1803,"right"],[2400,"up"],[2997,"right"],[3595,"down"],[4201,"down"],[4798,"down"],[5395,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583094352060826839, 2, 4194304, 'maze', 'easy', 1797509519, 2, 'Bob', 1, 2863, 22, 10, 1, 0, '[[160,"right"],[465,"down"],[757,"left"],[1063,"down"],[1359,"left"],[1661,"down"],[1961,"right"],[2257,"down"],[2565,"right"],[2863,"right"]]', 1, 'cup final', 0, 0, NULL),
(1583094352060826839, 1, 4194304, 'maze', 'easy', 1797509519, 1, 'Ann', 2, 3759, 22, 10, 1, 0, '[[159,"right"],[563,"down"],[965,"left"],[1362,"down"],[1762,"left"],[2158,"down"],[2560,"right"],[2962,"down"],[3357,"right"],[3759,"right"]]', 1, 'cup final', 0, 1, NULL),
(1583094407303790593, 3, 4194304, 'maze', 'easy', 1797509519, 3, 'Cat', 1, 2705, 22, 10, 0, 0, '[[0,"down"],[302,"down"],[600,"right"],[907,"up"],[1207,"right"],[1499,"right"],[1801,"down"],[2104,"right"],[2403,"right"],[2705,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583094352060826839, 0, 4194304, 'maze', 'easy', 1797509519, NULL, 'Agent', NULL, NULL, 1, 2, 0, 0, '[[1600,"right"],[2750,"wait"]]', 1, 'cup final', 0, 2, NULL),
(1583094407291207680, 5, 4194304, 'maze', 'easy', 1797509519, 6, 'Fay', 1, 3614, 22, 10, 0, 0, '[[19,"down"],[411,"down"],[816,"right"],[1218,"up"],[1619,"right"],[2019,"right"],[2414,"down"],[2814,"right"],[3220,"right"],[3614,"down"]]', 1, 'cup run', 0, 0, NULL),
(1583094679660920832, 6, 4194304, 'maze', 'easy', 1797509584, 4, 'Dan', 1, 3303, 22, 12, 0, 0, '[[0,"right"],[299,"down"],[604,"right"],[898,"right"],[1205,"down"],[1506,"left"],[1800,"left"],[2100,"down"],[2400,"left"],[2704,"down"],[2997,"right"],[3303,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583094679652532224, 1, 4194304, 'maze', 'easy', 1797509584, 1, 'Ann', 1, 4405, 22, 12, 0, 0, '[[0,"right"],[405,"down"],[802,"right"],[1199,"right"],[1607,"down"],[2000,"left"],[2399,"left"],[2800,"down"],[3204,"left"],[3609,"down"],[4008,"right"],[4405,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583094679669309440, 2, 4194304, 'maze', 'easy', 1797509584, 2, 'Bob', 1, 5506, 22, 12, 0, 0, '[[0,"right"],[499,"down"],[1002,"right"],[1502,"right"],[2007,"down"],[2503,"left"],[3008,"left"],[3504,"down"],[4003,"left"],[4507,"down"],[5004,"right"],[5506,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583094706698041409, 6, 4194304, 'maze', 'easy', 1797509603, 4, 'Dan', 1, 3319, 20, 12, 1, 0, '[[19,"right"],[318,"down"],[617,"right"],[913,"down"],[1219,"down"],[1518,"left"],[1814,"down"],[2117,"left"],[2417,"down"],[2714,"right"],[3020,"right"],[3319,"right"]]', 1, 'cup final', 0, 0, NULL),
(1583094706698041409, 1, 4194304, 'maze', 'easy', 1797509603, 1, 'Ann', 2, 4421, 20, 12, 1, 0, '[[19,"right"],[421,"down"],[818,"right"],[1214,"down"],[1617,"down"],[2017,"left"],[2419,"down"],[2821,"left"],[3220,"down"],[3616,"right"],[4015,"right"],[4421,"right"]]', 1, 'cup final', 0, 1, NULL),
(1583094706698041409, 2, 4194304, 'maze', 'easy', 1797509603, 2, 'Bob', 3, 5516, 20, 12, 1, 0, '[[22,"right"],[513,"down"],[1017,"right"],[1522,"down"],[2013,"down"],[2520,"left"],[3016,"down"],[3520,"left"],[4014,"down"],[4517,"right"],[5021,"right"],[5516,"right"]]', 1, 'cup final', 0, 2, NULL),
(1583094706698041409, 0, 4194304, 'maze', 'easy', 1797509603, NULL, 'Agent', NULL, NULL, 4, 4, 0, 0, '[[1600,"right"],[2750,"down"],[3900,"right"],[5050,"right"]]', 1, 'cup final', 0, 3, NULL),
(1583095041998454784, 3, 4194304, 'maze', 'easy', 1797509670, 3, 'Cat', 1, 3017, 16, 11, 0, 0, '[[16,"down"],[318,"right"],[616,"down"],[916,"down"],[1212,"down"],[1513,"left"],[1810,"down"],[2111,"right"],[2416,"right"],[2718,"right"],[3017,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583095041998454785, 6, 4194304, 'maze', 'easy', 1797509670, 4, 'Dan', 1, 4008, 16, 11, 0, 0, '[[16,"down"],[416,"right"],[814,"down"],[1210,"down"],[1614,"down"],[2007,"left"],[2409,"down"],[2808,"right"],[3214,"right"],[3607,"right"],[4008,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583095041969094656, 1, 4194304, 'maze', 'easy', 1797509670, 1, 'Ann', 1, 5011, 16, 11, 0, 0, '[[17,"down"],[513,"right"],[1021,"down"],[1520,"down"],[2019,"down"],[2517,"left"],[3012,"down"],[3520,"right"],[4013,"right"],[4517,"right"],[5011,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583095066880620200, 3, 4194304, 'maze', 'easy', 1797509689, 3, 'Cat', 1, 2999, 18, 11, 1, 0, '[[3,"down"],[300,"right"],[600,"down"],[904,"right"],[1198,"up"],[1504,"right"],[1806,"right"],[2099,"down"],[2404,"right"],[2701,"down"],[2999,"down"]]', 1, 'cup final', 0, 0, NULL),
(1583095066880620200, 6, 4194304, 'maze', 'easy', 1797509689, 4, 'Dan', 2, 4005, 18, 11, 1, 0, '[[5,"down"],[401,"right"],[802,"down"],[1204,"right"],[1600,"up"],[2004,"right"],[2406,"right"],[2798,"down"],[3206,"right"],[3605,"down"],[4005,"down"]]', 1, 'cup final', 0, 1, NULL),
(1583095066880620200, 1, 4194304, 'maze', 'easy', 1797509689, 1, 'Ann', 3, 5000, 18, 11, 1, 0, '[[0,"down"],[504,"right"],[1000,"down"],[1498,"right"],[2002,"up"],[2502,"right"],[3005,"right"],[3500,"down"],[3998,"right"],[4500,"down"],[5000,"down"]]', 1, 'cup final', 0, 2, NULL),
(1583095066880620200, 0, 4194304, 'maze', 'easy', 1797509689, NULL, 'Agent', NULL, NULL, 3, 3, 0, 0, '[[1600,"down"],[2750,"down"],[3900,"right"]]', 1, 'cup final', 0, 3, NULL),
(1583095396232593408, 1, 4194304, 'maze', 'hard', 1797509758, 1, 'Ann', 1, 2762, 22, 12, 1, 0, '[[22,"right"],[270,"right"],[514,"down"],[771,"left"],[1012,"down"],[1266,"right"],[1520,"down"],[1769,"right"],[2018,"down"],[2265,"right"],[2516,"down"],[2762,"right"]]', 1, 'race', 0, 0, NULL),
(1583095396232593408, 2, 4194304, 'maze', 'hard', 1797509758, 2, 'Bob', 3, 4416, 22, 12, 1, 0, '[[22,"right"],[418,"right"],[818,"down"],[1214,"left"],[1620,"down"],[2021,"right"],[2412,"down"],[2816,"right"],[3221,"down"],[3621,"right"],[4014,"down"],[4416,"right"]]', 1, 'race', 0, 2, NULL),
(1583095396232593408, 0, 4194304, 'maze', 'hard', 1797509758, NULL, 'Agent', NULL, NULL, 9, 9, 0, 0, '[[350,"right"],[820,"right"],[1290,"right"],[1760,"right"],[2230,"right"],[2700,"right"],[3170,"down"],[3640,"down"],[4110,"left"]]', 1, 'race', 0, 3, NULL),
(1583095462708117504, 3, 4194304, 'maze', 'medium', 1797509773, 3, 'Cat', 1, 4057, 22, 12, 0, 0, '[[202,"right"],[556,"right"],[908,"down"],[1253,"left"],[1610,"down"],[1959,"right"],[2307,"down"],[2659,"right"],[3008,"down"],[3351,"right"],[3710,"down"],[4057,"right"]]', 1, 'challenge', 0, 0, NULL),
(1583095498246455296, 6, 4194304, 'maze', 'hard', 1797509782, 4, 'Dan', 1, 2003, 18, 9, 1, 0, '[[0,"right"],[252,"down"],[509,"down"],[755,"left"],[1008,"down"],[1254,"down"],[1505,"right"],[1753,"right"],[2003,"right"]]', 1, 'race', 0, 0, NULL),
(1583095498246455296, 2, 4194304, 'maze', 'hard', 1797509782, 2, 'Bob', 2, 2804, 18, 9, 1, 0, '[[3,"right"],[353,"down"],[707,"down"],[1052,"left"],[1400,"down"],[1751,"down"],[2100,"right"],[2454,"right"],[2804,"right"]]', 1, 'race', 0, 1, NULL),
(1583095498246455296, 3, 4194304, 'maze', 'hard', 1797509782, 3, 'Cat', 3, 3604, 18, 9, 1, 0, '[[5,"right"],[453,"down"],[909,"down"],[1356,"left"],[1806,"down"],[2250,"down"],[2708,"right"],[3158,"right"],[3604,"right"]]', 1, 'race', 0, 2, NULL),
(1583095498246455296, 0, 4194304, 'maze', 'hard', 1797509782, NULL, 'Agent', NULL, NULL, 7, 7, 0, 0, '[[350,"right"],[820,"right"],[1290,"down"],[1760,"down"],[2230,"left"],[2700,"left"],[3170,"down"]]', 1, 'race', 0, 3, NULL),
(1583095654127763456, 5, 4194304, 'maze', 'hard', 1797509819, 6, 'Fay', 1, 2753, 18, 12, 1, 0, '[[0,"down"],[251,"right"],[507,"right"],[752,"up"],[1001,"right"],[1250,"down"],[1502,"left"],[1754,"down"],[2000,"down"],[2249,"down"],[2501,"down"],[2753,"right"]]', 1, 'race', 0, 0, NULL),
(1583095654127763456, 3, 4194304, 'maze', 'hard', 1797509819, 3, 'Cat', 2, 3851, 18, 12, 1, 0, '[[1,"down"],[351,"right"],[702,"right"],[1057,"up"],[1406,"right"],[1756,"down"],[2098,"left"],[2448,"down"],[2799,"down"],[3147,"down"],[3500,"down"],[3851,"right"]]', 1, 'race', 0, 1, NULL),
(1583095654127763456, 0, 4194304, 'maze', 'hard', 1797509819, NULL, 'Agent', NULL, NULL, 8, 8, 0, 0, '[[350,"down"],[820,"right"],[1290,"right"],[1760,"right"],[2230,"right"],[2700,"up"],[3170,"right"],[3640,"right"]]', 1, 'race', 0, 2, NULL),
(1583095810537553920, 2, 4194304, 'maze', 'hard', 1797509856, 2, 'Bob', 1, 2756, 18, 12, 1, 0, '[[3,"right"],[253,"down"],[504,"down"],[754,"down"],[1003,"down"],[1254,"left"],[1507,"down"],[1751,"right"],[2003,"up"],[2251,"right"],[2505,"down"],[2756,"right"]]', 1, 'race', 0, 0, NULL),
(1583095810537553920, 3, 4194304, 'maze', 'hard', 1797509856, 3, 'Cat', NULL, NULL, 18, 12, 0, 0, '[[0,"right"],[102,"down"],[201,"down"],[305,"down"],[405,"down"],[503,"left"],[598,"down"],[705,"right"],[800,"up"],[904,"right"],[999,"down"],[1107,"right"]]', 0, 'race', 0, 3, 1107),
(1583095810537553920, 1, 4194304, 'maze', 'hard', 1797509856, 1, 'Ann', 2, 4402, 18, 12, 1, 0, '[[6,"right"],[401,"down"],[804,"down"],[1198,"down"],[1604,"down"],[2003,"left"],[2400,"down"],[2804,"right"],[3199,"up"],[3600,"right"],[4006,"down"],[4402,"right"]]', 1, 'race', 0, 1, NULL),
(1583095810537553920, 0, 4194304, 'maze', 'hard', 1797509856, NULL, 'Agent', NULL, NULL, 9, 9, 0, 0, '[[350,"right"],[820,"down"],[1290,"down"],[1760,"down"],[2230,"down"],[2700,"down"],[3170,"left"],[3640,"down"],[4110,"down"]]', 1, 'race', 0, 2, NULL),
(1583095969572978688, 3, 4194304, 'maze', 'hard', 1797509894, 3, 'Cat', 1, 2215, 16, 9, 1, 0, '[[216,"down"],[466,"right"],[713,"down"],[963,"left"],[1222,"down"],[1465,"right"],[1718,"right"],[1970,"right"],[2215,"right"]]', 0, 'race', 0, 0, NULL),
(1583095969572978688, 1, 4194304, 'maze', 'hard', 1797509894, 1, 'Ann', 2, 3017, 16, 9, 1, 0, '[[217,"down"],[570,"right"],[916,"down"],[1271,"left"],[1616,"down"],[1968,"right"],[2318,"right"],[2668,"right"],[3017,"right"]]', 0, 'race', 0, 1, NULL),
(1583095969572978688, 0, 4194304, 'maze', 'hard', 1797509894, NULL, 'Agent', NULL, NULL, 6, 6, 0, 0, '[[350,"down"],[820,"down"],[1290,"right"],[1760,"down"],[2230,"down"],[2700,"down"]]', 0, 'race', 0, 2, NULL),
(1583096122610548736, 1, 4194304, 'maze', 'level 5', 1797509931, 1, 'Ann', 1, 2765, 22, 12, 1, 0, '[[18,"right"],[267,"down"],[517,"right"],[765,"right"],[1020,"up"],[1263,"right"],[1520,"down"],[1766,"left"],[2019,"down"],[2263,"down"],[2517,"right"],[2765,"right"]]', 1, 'rival', 0, 0, NULL),
(1583096122610548736, 0, 4194304, 'maze', 'level 5', 1797509931, NULL, 'Agent', NULL, NULL, 2, 3, 0, 0, '[[900,"right"],[1680,"wait"],[2460,"down"]]', 1, 'rival', 0, 1, NULL),
(1583096273873928192, 2, 4194304, 'maze', 'hard', 1797509968, 2, 'Bob', 1, 9016, 22, 11, 1, 0, '[[6018,"down"],[6317,"right"],[6621,"down"],[6913,"right"],[7213,"up"],[7516,"right"],[7815,"up"],[8119,"right"],[8414,"down"],[8712,"down"],[9016,"down"]]', 1, 'handicap', 1600, 0, NULL),
(1583096273873928192, 3, 4194304, 'maze', 'hard', 1797509968, 3, 'Cat', 2, 10016, 22, 11, 1, 0, '[[6016,"down"],[6422,"right"],[6817,"down"],[7216,"right"],[7617,"up"],[8015,"right"],[8416,"up"],[8815,"right"],[9221,"down"],[9613,"down"],[10016,"down"]]', 1, 'handicap', 0, 1, NULL),
(1583096273873928192, 0, 4194304, 'maze', 'hard', 1797509968, NULL, 'Agent', NULL, NULL, 21, 21, 0, 0, '[[350,"down"],[820,"down"],[1290,"down"],[1760,"right"],[2230,"right"],[2700,"down"],[3170,"right"],[3640,"right"],[4110,"up"],[4580,"up"],[5050,"right"],[5520,"up"],[5990,"up"],[6460,"right"],[6930,"right"],[7400,"down"],[7870,"down"],[8340,"down"],[8810,"down"],[9280,"down"],[9750,"down"]]', 1, 'handicap', 0, 2, NULL),
(1583096333902807040, 3, 4194304, 'ice', 'medium', 1797509981, 3, 'Cat', 1, 3201, 20, 9, 1, 0, '[[1,"down"],[404,"right"],[796,"up"],[1201,"left"],[1602,"down"],[2004,"left"],[2394,"down"],[2795,"right"],[3201,"up"]]', 1, 'race', 0, 0, NULL),
(1583096333902807040, 2, 4194304, 'ice', 'medium', 1797509981, 2, 'Bob', 2, 4799, 20, 9, 1, 0, '[[0,"down"],[604,"right"],[1203,"up"],[1804,"left"],[2404,"down"],[3002,"left"],[3603,"down"],[4203,"right"],[4799,"up"]]', 1, 'race', 0, 1, NULL),
(1583096333902807040, 0, 4194304, 'ice', 'medium', 1797509981, NULL, 'Agent', NULL, NULL, 0, 0, 0, 0, '[]', 1, 'race', 0, 2, NULL),
(1583096495328985088, 1, 4194304, 'maze', 'hard', 1797510020, 1, 'Ann', 1, 2274, 16, 10, 1, 0, '[[24,"right"],[271,"down"],[521,"left"],[769,"down"],[1019,"right"],[1275,"down"],[1518,"right"],[1768,"right"],[2022,"down"],[2274,"right"]]', 1, 'race', 0, 0, NULL),
(1583096495328985088, 2, 4194304, 'maze', 'hard', 1797510020, 2, 'Bob', 2, 3621, 16, 10, 1, 0, '[[25,"right"],[419,"down"],[822,"left"],[1222,"down"],[1622,"right"],[2025,"down"],[2426,"right"],[2825,"right"],[3225,"down"],[3621,"right"]]', 1, 'race', 0, 1, NULL),
(1583096495328985088, 0, 4194304, 'maze', 'hard', 1797510020, NULL, 'Agent', NULL, NULL, 7, 7, 0, 0, '[[350,"right"],[820,"down"],[1290,"down"],[1760,"left"],[2230,"down"],[2700,"down"],[3170,"down"]]', 1, 'race', 0, 2, NULL),
(1583096523399668444, 1, 4194304, 'maze', 'hard', 1797510031, 1, 'Ann', 1, 2029, 16, 9, 1, 0, '[[33,"right"],[286,"down"],[533,"right"],[779,"down"],[1032,"down"],[1285,"left"],[1532,"down"],[1779,"right"],[2029,"right"]]', 1, 'race', 0, 0, NULL),
(1583096523399668444, 2, 4194304, 'maze', 'hard', 1797510031, 2, 'Bob', 2, 3230, 16, 9, 1, 0, '[[30,"right"],[433,"down"],[830,"right"],[1230,"down"],[1629,"down"],[2037,"left"],[2437,"down"],[2829,"right"],[3230,"right"]]', 1, 'race', 0, 1, NULL),
(1583096523399668444, 0, 4194304, 'maze', 'hard', 1797510031, NULL, 'Agent', NULL, NULL, 7, 7, 0, 0, '[[350,"right"],[820,"right"],[1290,"right"],[1760,"down"],[2230,"down"],[2700,"down"],[3170,"right"]]', 1, 'race', 0, 2, NULL),
(1583096710677135360, 0, 4194304, 'maze', 'hard', 1797510071, NULL, 'Agent', NULL, NULL, 6, 6, 0, 0, '[[350,"down"],[820,"down"],[1290,"right"],[1760,"down"],[2230,"right"],[2700,"right"]]', 1, 'race', 0, 0, NULL),
(1583096710677135360, 1, 4194304, 'maze', 'hard', 1797510071, 1, 'Ann', NULL, NULL, 0, 0, 0, 0, '[]', 1, 'race', 0, 1, NULL),
(1583096710677135360, 2, 4194304, 'maze', 'hard', 1797510071, 2, 'Bob', NULL, NULL, 0, 0, 0, 1, '[]', 1, 'race', 0, 2, NULL),
(1583096710677135360, 3, 4194304, 'maze', 'hard', 1797510071, 3, 'Cat', NULL, NULL, 0, 0, 0, 1, '[]', 1, 'race', 0, 3, NULL),
(1583096865480507392, 0, 4194304, 'cave', 'easy', 1797510108, NULL, 'Agent', 1, 205400, 226, 227, 0, 0, '[[2000,"wait"],[2900,"up"],[3800,"right"],[4700,"up"],[5600,"left"],[6500,"right"],[7400,"wait"],[8300,"down"],[9200,"right"],[10100,"wait"],[11000,"left"],[11900,"right"],[12800,"down"],[13700,"down"],[14600,"wait"],[15500,"right"],[16400,"down"],[17300,"up"],[18200,"down"],[19100,"right"],[20000,"wait"],[20900,"right"],[21800,"right"],[22700,"up"],[23600,"wait"],[24500,"wait"],[25400,"wait"],[26300,"down"],[27200,"right"],[28100,"down"],[29000,"right"],[29900,"left"],[30800,"right"],[31700,"down"],[32600,"up"],[33500,"wait"],[34400,"wait"],[35300,"up"],[36200,"down"],[37100,"left"],[38000,"wait"],[38900,"wait"],[39800,"right"],[40700,"wait"],[41600,"up"],[42500,"right"],[43400,"wait"],[44300,"up"],[45200,"down"],[46100,"left"],[47000,"wait"],[47900,"down"],[48800,"wait"],[49700,"wait"],[50600,"down"],[51500,"right"],[52400,"up"],[53300,"up"],[54200,"up"],[55100,"left"],[56000,"right"],[56900,"up"],[57800,"wait"],[58700,"up"],[59600,"up"],[60500,"left"],[61400,"up"],[62300,"down"],[63200,"up"],[64100,"down"],[65000,"up"],[65900,"down"],[66800,"right"],[67700,"down"],[68600,"left"],[69500,"right"],[70400,"left"],[71300,"right"],[72200,"left"],[73100,"wait"],[74000,"restart"],[74900,"up"],[75800,"up"],[76700,"up"],[77600,"wait"],[78500,"down"],[79400,"right"],[80300,"wait"],[81200,"left"],[82100,"right"],[83000,"down"],[83900,"wait"],[84800,"right"],[85700,"up"],[86600,"right"],[87500,"up"],[88400,"up"],[89300,"wait"],[90200,"right"],[91100,"right"],[92000,"down"],[92900,"left"],[93800,"left"],[94700,"down"],[95600,"left"],[96500,"down"],[97400,"wait"],[98300,"down"],[99200,"left"],[100100,"wait"],[101000,"right"],[101900,"right"],[102800,"down"],[103700,"down"],[104600,"wait"],[105500,"right"],[106400,"up"],[107300,"up"],[108200,"right"],[109100,"right"],[110000,"right"],[110900,"wait"],[111800,"left"],[112700,"right"],[113600,"down"],[114500,"left"],[115400,"right"],[116300,"right"],[117200,"wait"],[118100,"down"],[119000,"wait"],[119900,"up"],[120800,"up"],[121700,"down"],[122600,"wait"],[123500,"up"],[124400,"wait"],[125300,"left"],[126200,"up"],[127100,"wait"],[128000,"up"],[128900,"up"],[129800,"left"],[130700,"down"],[131600,"wait"],[132500,"wait"],[133400,"up"],[134300,"up"],[135200,"down"],[136100,"wait"],[137000,"down"],[137900,"down"],[138800,"wait"],[139700,"down"],[140600,"right"],[141500,"left"],[142400,"right"],[143300,"left"],[144200,"right"],[145100,"up"],[146000,"wait"],[146900,"wait"],[147800,"wait"],[148700,"left"],[149600,"right"],[150500,"wait"],[151400,"wait"],[152300,"wait"],[153200,"up"],[154100,"wait"],[155000,"wait"],[155900,"left"],[156800,"left"],[157700,"wait"],[158600,"up"],[159500,"down"],[160400,"right"],[161300,"up"],[162200,"left"],[163100,"right"],[164000,"up"],[164900,"right"],[165800,"left"],[166700,"wait"],[167600,"left"],[168500,"up"],[169400,"up"],[170300,"down"],[171200,"up"],[172100,"right"],[173000,"wait"],[173900,"up"],[174800,"up"],[175700,"down"],[176600,"up"],[177500,"left"],[178400,"up"],[179300,"wait"],[180200,"right"],[181100,"right"],[182000,"left"],[182900,"right"],[183800,"up"],[184700,"right"],[185600,"wait"],[186500,"right"],[187400,"right"],[188300,"down"],[189200,"up"],[190100,"wait"],[191000,"wait"],[191900,"down"],[192800,"left"],[193700,"wait"],[194600,"right"],[195500,"wait"],[196400,"down"],[197300,"down"],[198200,"right"],[199100,"down"],[200000,"down"],[200900,"up"],[201800,"down"],[202700,"down"],[203600,"down"],[204500,"left"],[205400,"down"]]', 1, 'race', 0, 0, NULL),
(1583096865480507392, 7, 4194304, 'cave', 'easy', 1797510108, 7, 'Gus', NULL, NULL, 0, 0, 0, 0, '[]', 1, 'race', 0, 1, NULL),
(1583098577020780544, 0, 4194304, 'cave', 'easy', 1797510516, NULL, 'Agent', 1, 181100, 199, 200, 0, 0, '[[2000,"down"],[2900,"down"],[3800,"down"],[4700,"wait"],[5600,"down"],[6500,"up"],[7400,"wait"],[8300,"up"],[9200,"wait"],[10100,"right"],[11000,"down"],[11900,"right"],[12800,"up"],[13700,"right"],[14600,"up"],[15500,"right"],[16400,"wait"],[17300,"wait"],[18200,"down"],[19100,"up"],[20000,"right"],[20900,"up"],[21800,"wait"],[22700,"right"],[23600,"right"],[24500,"right"],[25400,"wait"],[26300,"up"],[27200,"down"],[28100,"wait"],[29000,"down"],[29900,"up"],[30800,"right"],[31700,"right"],[32600,"down"],[33500,"wait"],[34400,"left"],[35300,"wait"],[36200,"right"],[37100,"left"],[38000,"down"],[38900,"right"],[39800,"right"],[40700,"wait"],[41600,"left"],[42500,"down"],[43400,"down"],[44300,"left"],[45200,"up"],[46100,"up"],[47000,"wait"],[47900,"down"],[48800,"up"],[49700,"up"],[50600,"up"],[51500,"up"],[52400,"up"],[53300,"right"],[54200,"right"],[55100,"right"],[56000,"right"],[56900,"right"],[57800,"right"],[58700,"right"],[59600,"wait"],[60500,"down"],[61400,"left"],[62300,"down"],[63200,"wait"],[64100,"wait"],[65000,"down"],[65900,"left"],[66800,"up"],[67700,"up"],[68600,"wait"],[69500,"right"],[70400,"right"],[71300,"right"],[72200,"wait"],[73100,"up"],[74000,"left"],[74900,"wait"],[75800,"right"],[76700,"down"],[77600,"wait"],[78500,"right"],[79400,"wait"],[80300,"up"],[81200,"up"],[82100,"wait"],[83000,"down"],[83900,"left"],[84800,"wait"],[85700,"right"],[86600,"right"],[87500,"down"],[88400,"down"],[89300,"wait"],[90200,"down"],[91100,"right"],[92000,"up"],[92900,"wait"],[93800,"left"],[94700,"down"],[95600,"up"],[96500,"left"],[97400,"up"],[98300,"wait"],[99200,"left"],[100100,"wait"],[101000,"right"],[101900,"wait"],[102800,"restart"],[103700,"up"],[104600,"wait"],[105500,"right"],[106400,"up"],[107300,"up"],[108200,"wait"],[109100,"right"],[110000,"right"],[110900,"right"],[111800,"right"],[112700,"right"],[113600,"down"],[114500,"right"],[115400,"down"],[116300,"wait"],[117200,"left"],[118100,"up"],[119000,"down"],[119900,"right"],[120800,"wait"],[121700,"down"],[122600,"right"],[123500,"right"],[124400,"down"],[125300,"wait"],[126200,"right"],[127100,"up"],[128000,"down"],[128900,"down"],[129800,"wait"],[130700,"wait"],[131600,"wait"],[132500,"wait"],[133400,"down"],[134300,"left"],[135200,"right"],[136100,"left"],[137000,"wait"],[137900,"right"],[138800,"right"],[139700,"right"],[140600,"down"],[141500,"down"],[142400,"wait"],[143300,"right"],[144200,"wait"],[145100,"left"],[146000,"left"],[146900,"up"],[147800,"up"],[148700,"down"],[149600,"left"],[150500,"up"],[151400,"up"],[152300,"wait"],[153200,"wait"],[154100,"up"],[155000,"up"],[155900,"up"],[156800,"right"],[157700,"right"],[158600,"down"],[159500,"wait"],[160400,"right"],[161300,"right"],[162200,"wait"],[163100,"right"],[164000,"right"],[164900,"wait"],[165800,"wait"],[166700,"right"],[167600,"wait"],[168500,"right"],[169400,"right"],[170300,"right"],[171200,"up"],[172100,"right"],[173000,"wait"],[173900,"right"],[174800,"wait"],[175700,"right"],[176600,"up"],[177500,"wait"],[178400,"up"],[179300,"up"],[180200,"left"],[181100,"left"]]', 1, 'race', 0, 0, NULL),
(1583098577020780544, 2, 4194304, 'cave', 'easy', 1797510516, 2, 'Bob', NULL, NULL, 0, 0, 0, 0, '[]', 1, 'race', 0, 1, NULL),
(1583100254989844480, 1, 12582912, 'maze', 'easy', 1797510916, 3, 'Cat', 1, 2964, 22, 12, 1, 0, '[[211,"right"],[467,"right"],[711,"down"],[966,"right"],[1216,"down"],[1466,"left"],[1710,"down"],[1965,"left"],[2210,"down"],[2467,"down"],[2712,"right"],[2964,"right"]]', 1, 'race', 0, 0, NULL),
(1583100254989844480, 2, 12582912, 'maze', 'easy', 1797510916, 1, 'Ann', 2, 4060, 22, 12, 1, 0, '[[215,"right"],[565,"right"],[909,"down"],[1259,"right"],[1614,"down"],[1964,"left"],[2310,"down"],[2663,"left"],[3012,"down"],[3361,"down"],[3711,"right"],[4060,"right"]]', 1, 'race', 0, 1, NULL),
(1583100254989844480, 0, 12582912, 'maze', 'easy', 1797510916, NULL, 'Agent', NULL, NULL, 2, 3, 0, 0, '[[1600,"wait"],[2750,"down"],[3900,"down"]]', 1, 'race', 0, 2, NULL),
(1583100412230107136, 1, 8388608, 'maze', 'hard', 1797510953, 1, 'Ann', 1, 2519, 22, 11, 1, 0, '[[21,"right"],[264,"down"],[515,"left"],[770,"down"],[1021,"down"],[1268,"right"],[1516,"right"],[1765,"up"],[2013,"right"],[2267,"right"],[2519,"down"]]', 1, 'race', 0, 0, NULL),
(1583100412230107136, 2, 8388608, 'maze', 'hard', 1797510953, 2, 'Bob', 2, 3519, 22, 11, 1, 0, '[[14,"right"],[364,"down"],[721,"left"],[1069,"down"],[1420,"down"],[1763,"right"],[2118,"right"],[2466,"up"],[2818,"right"],[3169,"right"],[3519,"down"]]', 1, 'race', 0, 1, NULL),
(1583100412230107136, 0, 8388608, 'maze', 'hard', 1797510953, NULL, 'Agent', NULL, NULL, 7, 7, 0, 0, '[[350,"right"],[820,"right"],[1290,"right"],[1760,"down"],[2230,"down"],[2700,"left"],[3170,"left"]]', 1, 'race', 0, 2, NULL),
(1583100567306108928, 2, 4194304, 'maze', 'medium', 1797510990, 2, 'Bob', 1, 4707, 16, 10, 0, 0, '[[201,"right"],[706,"down"],[1207,"down"],[1704,"left"],[2207,"down"],[2701,"right"],[3204,"down"],[3703,"right"],[4201,"right"],[4707,"right"]]', 1, 'challenge', 0, 0, NULL),
(1583100606241832960, 3, 4194304, 'maze', 'medium', 1797511000, 3, 'Cat', 1, 3803, 16, 10, 1, 0, '[[208,"right"],[605,"down"],[1012,"down"],[1409,"left"],[1809,"down"],[2211,"right"],[2605,"down"],[3004,"right"],[3411,"right"],[3803,"right"]]', 1, 'challenge', 0, 0, NULL),
(1583100640995835904, 2, 4194304, 'maze', 'medium', 1797511008, 2, 'Bob', 1, 2901, 16, 10, 1, 0, '[[200,"right"],[504,"down"],[798,"down"],[1099,"left"],[1398,"down"],[1700,"right"],[1996,"down"],[2301,"right"],[2601,"right"],[2901,"right"]]', 1, 'challenge', 0, 0, NULL),
(1583100671509397504, 6, 4194304, 'maze', 'medium', 1797511015, 4, 'Dan', 1, 2457, 16, 10, 1, 0, '[[202,"right"],[453,"down"],[705,"down"],[957,"left"],[1200,"down"],[1455,"right"],[1698,"down"],[1957,"right"],[2205,"right"],[2457,"right"]]', 1, 'challenge', 0, 0, NULL),
(1583100708624793600, 1, 4194304, 'maze', 'medium', 1797511024, 1, 'Ann', 1, 2202, 10, 5, 0, 0, '[[202,"right"],[702,"down"],[1204,"left"],[1697,"down"],[2202,"right"]]', 1, 'challenge', 0, 0, NULL),
(1583197129323577344, 2, 4194304, 'maze', 'easy', 1797534010, 2, 'Bob', 1, 3334, 20, 12, 0, 0, '[[35,"down"],[335,"right"],[628,"up"],[936,"right"],[1228,"down"],[1534,"left"],[1835,"down"],[2129,"left"],[2436,"down"],[2727,"down"],[3029,"right"],[3334,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583197129352937472, 3, 4194304, 'maze', 'easy', 1797534010, 3, 'Cat', 1, 4432, 20, 12, 0, 0, '[[34,"down"],[438,"right"],[837,"up"],[1234,"right"],[1640,"down"],[2036,"left"],[2441,"down"],[2833,"left"],[3233,"down"],[3641,"down"],[4035,"right"],[4432,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583197129352937473, 1, 4194304, 'maze', 'easy', 1797534010, 1, 'Ann', 1, 5537, 20, 12, 0, 0, '[[30,"down"],[529,"right"],[1035,"up"],[1530,"right"],[2034,"down"],[2531,"left"],[3033,"down"],[3533,"left"],[4029,"down"],[4535,"down"],[5028,"right"],[5537,"right"]]', 1, 'cup run', 0, 0, NULL),
(1583197156591596624, 2, 4194304, 'maze', 'easy', 1797534029, 2, 'Bob', 1, 3214, 20, 11, 1, 0, '[[215,"right"],[513,"down"],[816,"left"],[1119,"down"],[1412,"right"],[1715,"down"],[2016,"right"],[2311,"right"],[2618,"up"],[2916,"right"],[3214,"down"]]', 1, 'cup final', 0, 0, NULL),
(1583197156591596624, 3, 4194304, 'maze', 'easy', 1797534029, 3, 'Cat', 2, 4212, 20, 11, 1, 0, '[[218,"right"],[615,"down"],[1013,"left"],[1414,"down"],[1815,"right"],[2211,"down"],[2611,"right"],[3018,"right"],[3415,"up"],[3818,"right"],[4212,"down"]]', 1, 'cup final', 0, 1, NULL),
(1583197156591596624, 1, 4194304, 'maze', 'easy', 1797534029, 1, 'Ann', 3, 5210, 20, 11, 1, 0, '[[211,"right"],[719,"down"],[1216,"left"],[1713,"down"],[2212,"right"],[2718,"down"],[3218,"right"],[3711,"right"],[4210,"up"],[4712,"right"],[5210,"down"]]', 1, 'cup final', 0, 2, NULL),
(1583197156591596624, 0, 4194304, 'maze', 'easy', 1797534029, NULL, 'Agent', NULL, NULL, 3, 4, 0, 0, '[[1600,"right"],[2750,"right"],[3900,"left"],[5050,"wait"]]', 1, 'cup final', 0, 3, NULL),
(1583539342704377856, 1, 4194304, 'big maze', 'daily', 1797615603, 1, 'Ann', 1, 5785, 32, 17, 0, 0, '[[986,"down"],[1289,"right"],[1592,"down"],[1891,"left"],[2183,"down"],[2490,"right"],[2790,"up"],[3088,"right"],[3391,"up"],[3690,"right"],[3986,"up"],[4290,"right"],[4584,"up"],[4887,"right"],[5188,"down"],[5486,"right"],[5785,"down"]]', 1, 'daily', 0, 0, NULL),
(1583539393816166400, 2, 4194304, 'big maze', 'daily', 1797615615, 2, 'Bob', 1, 7384, 32, 17, 0, 0, '[[989,"down"],[1383,"right"],[1786,"down"],[2187,"left"],[2591,"down"],[2985,"right"],[3384,"up"],[3787,"right"],[4189,"up"],[4585,"right"],[4987,"up"],[5389,"right"],[5788,"up"],[6190,"right"],[6588,"down"],[6988,"right"],[7384,"down"]]', 1, 'daily', 0, 0, NULL),
(1583545692981297152, 4, 4194304, 'maze', 'medium', 1797617117, 8, 'Hal', 1, 5914, 20, 10, 1, 0, '[[3211,"right"],[3517,"right"],[3812,"down"],[4111,"right"],[4415,"right"],[4716,"up"],[5011,"right"],[5313,"down"],[5616,"down"],[5914,"down"]]', 1, 'handicap', 0, 0, NULL),
(1583545692981297152, 7, 4194304, 'maze', 'medium', 1797617117, 7, 'Gus', NULL, NULL, 0, 0, 0, 0, '[]', 1, 'handicap', 0, 1, NULL);
INSERT INTO members VALUES
(4194304, 1, 'Ann', 0),
(4194304, 2, 'Bob', 0),
(4194304, 3, 'Cat', 0),
(4194304, 6, 'Fay', 1),
(4194304, 20, 'Ida', 0),
(4194304, 21, 'Jon', 0),
(4194304, 22, 'Kim', 0),
(4194304, 23, 'Lou', 0),
(4194304, 24, 'Max', 0),
(4194304, 25, 'Ned', 0),
(4194304, 26, 'Oli', 0),
(4194304, 27, 'Pam', 0),
(4194304, 4, 'Dan', 0),
(4194304, 7, 'Gus', 0),
(12582912, 3, 'Cat', 0),
(12582912, 1, 'Ann', 0),
(8388608, 1, 'Ann', 0),
(8388608, 2, 'Bob', 0),
(4194304, 8, 'Hal', 0);
INSERT INTO rating_changes VALUES
(1583095396232593408, 1, 4194304, 1, 1797509758, 1, 1, 1, 25.0, 8.333333333333334, 27.869048680749426, 8.205243377397993, 1130, NULL, 0),
(1583095396232593408, 2, 4194304, 1, 1797509758, 1, 2, 3, 25.0, 8.333333333333334, 21.413689149063217, 8.058224222802378, 890, NULL, 0),
(1583095396232593408, 4, 4194304, 1, 1797509758, 1, NULL, 2, 25.0, 8.333333333333334, 25.717262170187357, 8.058224222802378, 1062, -3335008623725372464, 0),
(1583095498246455296, 6, 4194304, 2, 1797509782, 1, 4, 1, 25.0, 8.333333333333334, 27.79039266020834, 8.19737444616878, 1128, NULL, 0),
(1583095498246455296, 2, 4194304, 2, 1797509782, 1, 2, 2, 21.413689149063217, 8.058224222802378, 22.51098363761329, 7.822988403947874, 962, NULL, 0),
(1583095498246455296, 3, 4194304, 2, 1797509782, 1, 3, 3, 25.0, 8.333333333333334, 21.036118415819228, 8.048168419455939, 876, NULL, 0),
(1583095654127763456, 5, 4194304, 3, 1797509819, 1, 6, 1, 25.0, 8.333333333333334, 27.267346015025073, 8.061023315449553, 1123, NULL, 0),
(1583095654127763456, 3, 4194304, 3, 1797509819, 1, 3, 2, 21.036118415819228, 8.048168419455939, 18.92127830907824, 7.8117242447526385, 819, NULL, 0),
(1583095810537553920, 2, 4194304, 4, 1797509856, 1, 2, 1, 22.51098363761329, 7.822988403947874, 25.401028695747115, 7.605504827555382, 1103, NULL, 0),
(1583095810537553920, 1, 4194304, 4, 1797509856, 1, 1, 2, 27.869048680749426, 8.205243377397993, 24.689703430745016, 7.9413413768409775, 1035, NULL, 0),
(1583095969572978688, 3, 4194304, 5, 1797509894, 0, 3, 1, 18.92127830907824, 7.8117242447526385, 18.92127830907824, 7.8117242447526385, 819, NULL, 0),
(1583095969572978688, 1, 4194304, 5, 1797509894, 0, 1, 2, 24.689703430745016, 7.9413413768409775, 24.689703430745016, 7.9413413768409775, 1035, NULL, 0),
(1583096333902807040, 3, 4194304, 6, 1797509981, 1, 3, 1, 18.92127830907824, 7.8117242447526385, 22.012790456949755, 7.580136110961459, 971, NULL, 0),
(1583096333902807040, 2, 4194304, 6, 1797509981, 1, 2, 2, 25.401028695747115, 7.605504827555382, 22.470567615931543, 7.39771982047158, 1011, NULL, 0),
(1583096495328985088, 1, 4194304, 7, 1797510020, 1, 1, 1, 24.689703430745016, 7.9413413768409775, 27.01438503062159, 7.675459290528913, 1160, NULL, 0),
(1583096495328985088, 2, 4194304, 7, 1797510020, 1, 2, 2, 22.470567615931543, 7.39771982047158, 20.453229051800456, 7.19829650563937, 954, NULL, 0),
(1583096523399668444, 1, 4194304, 8, 1797510031, 1, 1, 1, 27.01438503062159, 7.675459290528913, 28.80850468599679, 7.442454185952895, 1259, NULL, 0),
(1583096523399668444, 2, 4194304, 8, 1797510031, 1, 2, 2, 20.453229051800456, 7.19829650563937, 18.875221295657724, 7.0186699133072885, 913, NULL, 0),
(1583096710677135360, 1, 4194304, 9, 1797510071, 1, 1, 10, 28.80850468599679, 7.442454185952895, 30.82136053564352, 7.320049698526811, 1354, NULL, 0),
(1583096710677135360, 2, 4194304, 9, 1797510071, 1, 2, 11, 18.875221295657724, 7.0186699133072885, 18.255426859067416, 6.851378563486577, 908, NULL, 0),
(1583096710677135360, 3, 4194304, 9, 1797510071, 1, 3, 11, 22.012790456949755, 7.580136110961459, 20.6476898483092, 7.337153510722648, 945, NULL, 0),
(1583100254989844480, 1, 12582912, 1, 1797510916, 1, 3, 1, 25.0, 8.333333333333334, 27.635389493140497, 8.06590141354368, 1138, NULL, 0),
(1583100254989844480, 2, 12582912, 1, 1797510916, 1, 1, 2, 25.0, 8.333333333333334, 22.364610506859503, 8.06590141354368, 927, NULL, 0),
(1583100412230107136, 1, 8388608, 1, 1797510953, 1, 1, 1, 25.0, 8.333333333333334, 27.635389493140497, 8.06590141354368, 1138, NULL, 0),
(1583100412230107136, 2, 8388608, 1, 1797510953, 1, 2, 2, 25.0, 8.333333333333334, 22.364610506859503, 8.06590141354368, 927, NULL, 0);
INSERT INTO ratings VALUES
(4194304, 2, 1797510071, 18.255426859067416, 6.851378563486577, 908),
(4194304, 4, 1797509782, 27.79039266020834, 8.19737444616878, 1128),
(4194304, 6, 1797509819, 27.267346015025073, 8.061023315449553, 1123),
(4194304, 1, 1797510071, 30.82136053564352, 7.320049698526811, 1354),
(4194304, 3, 1797510071, 20.6476898483092, 7.337153510722648, 945),
(12582912, 3, 1797510916, 27.635389493140497, 8.06590141354368, 1138),
(12582912, 1, 1797510916, 22.364610506859503, 8.06590141354368, 927),
(8388608, 1, 1797510953, 27.635389493140497, 8.06590141354368, 1138),
(8388608, 2, 1797510953, 22.364610506859503, 8.06590141354368, 927);
INSERT INTO daily_mazes VALUES
(20805, 8517243419786437073, '....#.##...
.#.#....##.
.##..###.#.
.#..##...#.
...#...##..
#.#..#....#
#.#.#..##.#
..##..#.#..
.#...#...#.
.#.#...#.#.
....#.#..#.');
INSERT INTO daily_attempts VALUES
(1, 20805, 4194304, 1583539342704377856, 1797615600, 1, 1, 5785, 0, 3, 0),
(2, 20805, 4194304, 1583539393816166400, 1797615612, 1, 1, 7384, 0, 3, 0);
INSERT INTO daily_shares VALUES
(1, 20805, 100, 4194304);
INSERT INTO spent_attempts VALUES
(20805, 'e596437172df73be4bca7dfb09ee00a5998dbea4dc50ce2db3a8917591f6553e');
INSERT INTO erasures VALUES
('f8c8e9e5da4e272aed7fc3b6cb0a76b462ec3595441234cd9cc452e656ef2553', 1583539562867589120, 20805);
INSERT INTO departures VALUES
(8388608, 1797617124);
INSERT INTO chats VALUES
(12582912);
INSERT INTO level_changes VALUES
(1583096122610548736, 1, 4194304, 1, 'maze', 1, 1797509931, 1, 5, 1, 5, 8, 1);
INSERT INTO cups VALUES
(1583091400092680192, 4194304, 100, 'maze', 'easy', 8742514861359412280, 1, 'won', 1, 1797508853, 1, 1583091430935218576, 1797595253, 0, 1583091400155594752, 1, 1, 1, NULL, 0, 0),
(1583091759062188032, 4194304, 100, 'maze', 'easy', 445363681616962640, 1, 'won', 1, 1797508938, 1, 1583091787761525648, 1797595338, 0, 1583091759112519680, 1, 2, 1, NULL, 0, 0),
(1583092115854852096, 4194304, 100, 'maze', 'easy', 868196408185819179, 1, 'won', 1, 1797509025, 1, 1583092151501760747, 1797595425, 0, 1583092115930349568, 1, 3, 1, NULL, 0, 0),
(1583092481254227968, 4194304, 100, 'maze', 'easy', 8390539026135319669, 1, 'won', 1, 1797509109, 1, 1583092505781104282, 1797595509, 0, 1583092481296171008, 1, 4, 1, NULL, 0, 0),
(1583092836012654592, 4194304, 100, 'maze', 'easy', 792723338049442008, 1, 'won', 1, 1797509196, 1, 1583092866889816952, 1797595596, 0, 1583092836062986240, 1, 5, 1, NULL, 0, 0),
(1583093198358577152, 4194304, 100, 'maze', 'easy', 2219724388333390735, 1, 'won', 1, 1797509282, 1, 1583093229240582060, 1797595682, 0, 1583093198434074624, 1, 6, 1, NULL, 0, 0),
(1583093555256098816, 4194304, 100, 'maze', 'easy', 545198181100374566, 1, 'won', 1, 1797509439, 1, 1583093806802008802, 1797595776, 0, 1583093555319013376, 1, 7, 1, NULL, 0, 0),
(1583094138536984576, 4194304, 100, 'maze', 'easy', 8738681121152269347, 1, 'won', 1, 1797509567, 1, 1583094352060826839, 1797595906, 0, 1583094138612482048, 1, 8, 1, NULL, 0, 0),
(1583094675869270016, 4194304, 100, 'maze', 'easy', 5377197318101497525, 1, 'won', 1, 1797509634, 1, 1583094706698041409, 1797596034, 0, 1583094675927990272, 1, 9, 1, NULL, 0, 0),
(1583095038173249536, 4194304, 100, 'maze', 'easy', 5400666402170143951, 1, 'won', 1, 1797509720, 1, 1583095066880620200, 1797596120, 0, 1583095038215192576, 1, 10, 1, NULL, 0, 0),
(1583100737083146240, 4194304, 100, 'maze', 'easy', 4904253631570555220, 3, 'cancelled', 1, 1797511088, 1, NULL, 1797597488, 0, 1583100737146060800, 0, NULL, 0, NULL, 0, 0),
(1583181987849785408, 4194304, 101, 'maze', 'easy', 7168670181184942206, 1, 'won', 1, 1797534060, 1, 1583197156591596624, 1797620460, 0, 1583181987915497472, 1, 11, 1, 1797534000, 1797534000, 1),
(1583544375716577683, 4194304, 101, 'maze', 'easy', 2291330809929238445, 1, 'lobby', 0, 1797622200, 0, NULL, 1797622200, 0, 1583544375789486080, 0, NULL, 0, 1797620400, 0, 0);
INSERT INTO cup_entrants VALUES
(1583091400092680192, 1, 4194304, 'Ann', 1583091400092680192, 1, 1, 0, 1),
(1583091400092680192, 2, 4194304, 'Bob', 1583091400231092224, 0, 1, 0, 1),
(1583091400092680192, 3, 4194304, 'Cat', 1583091400348532736, 0, 1, 0, 1),
(1583091759062188032, 2, 4194304, 'Bob', 1583091759062188032, 1, 1, 0, 1),
(1583091759062188032, 1, 4194304, 'Ann', 1583091759162851328, 0, 1, 0, 1),
(1583091759062188032, 3, 4194304, 'Cat', 1583091759297069056, 0, 1, 0, 1),
(1583092115854852096, 1, 4194304, 'Ann', 1583092115854852096, 1, 1, 0, 1),
(1583092115854852096, 3, 4194304, 'Cat', 1583092116005847040, 0, 1, 0, 1),
(1583092115854852096, 2, 4194304, 'Bob', 1583092116131676160, 0, 1, 0, 1),
(1583092481254227968, 3, 4194304, 'Cat', 1583092481254227968, 1, 1, 0, 1),
(1583092481254227968, 2, 4194304, 'Bob', 1583092481350696960, 0, 1, 0, 1),
(1583092481254227968, 1, 4194304, 'Ann', 1583092481468137472, 0, 1, 0, 1),
(1583092836012654592, 1, 4194304, 'Ann', 1583092836012654592, 1, 1, 0, 1),
(1583092836012654592, 2, 4194304, 'Bob', 1583092836130095104, 0, 1, 0, 1),
(1583092836012654592, 6, 4194304, 'Fay', 1583092836264312832, 0, 1, 0, 1),
(1583093198358577152, 1, 4194304, 'Ann', 1583093198358577152, 1, 1, 0, 1),
(1583093198358577152, 3, 4194304, 'Cat', 1583093198643789824, 0, 1, 0, 1),
(1583093555256098816, 2, 4194304, 'Bob', 1583093555256098816, 1, 1, 0, 1),
(1583093555256098816, 3, 4194304, 'Cat', 1583093555365150720, 0, 1, 0, 1),
(1583093555256098816, 1, 4194304, 'Ann', 1583093555490979840, 0, 1, 0, 1),
(1583093555256098816, 20, 4194304, 'Ida', 1583093555625197568, 0, 1, 0, 2),
(1583093555256098816, 21, 4194304, 'Jon', 1583093555721666560, 0, 1, 0, 2),
(1583093555256098816, 22, 4194304, 'Kim', 1583093555851689984, 0, 1, 0, 2),
(1583093555256098816, 23, 4194304, 'Lou', 1583093555948158976, 0, 1, 0, 2),
(1583093555256098816, 24, 4194304, 'Max', 1583093556090765312, 0, 1, 0, 2),
(1583093555256098816, 25, 4194304, 'Ned', 1583093556191428608, 0, 1, 0, 2),
(1583093555256098816, 26, 4194304, 'Oli', 1583093556325646336, 0, 1, 0, 2),
(1583093555256098816, 27, 4194304, 'Pam', 1583093556464058368, 0, 1, 0, 2),
(1583094138536984576, 2, 4194304, 'Bob', 1583094138536984576, 1, 1, 0, 1),
(1583094138536984576, 1, 4194304, 'Ann', 1583094138696368128, 0, 1, 0, 1),
(1583094138536984576, 3, 4194304, 'Cat', 1583094138822197248, 0, 1, 0, 2),
(1583094138536984576, 6, 4194304, 'Fay', 1583094138981580800, 0, 1, 0, 2),
(1583094675869270016, 4, 4194304, 'Dan', 1583094675869270016, 1, 1, 0, 1),
(1583094675869270016, 1, 4194304, 'Ann', 1583094675978321920, 0, 1, 0, 1),
(1583094675869270016, 2, 4194304, 'Bob', 1583094676112539648, 0, 1, 0, 1),
(1583095038173249536, 3, 4194304, 'Cat', 1583095038173249536, 1, 1, 0, 1),
(1583095038173249536, 4, 4194304, 'Dan', 1583095038261329920, 0, 1, 0, 1),
(1583095038173249536, 1, 4194304, 'Ann', 1583095038387159040, 0, 1, 0, 1),
(1583100737083146240, 1, 4194304, 'Ann', 1583100737083146240, 1, 1, 0, NULL),
(1583100737083146240, 2, 4194304, 'Bob', 1583100737221558272, 0, 1, 0, NULL),
(1583181987849785408, 2, 4194304, 'Bob', 1583183246210891776, 0, 1, 0, 1),
(1583181987849785408, 3, 4194304, 'Cat', 1583183246324137984, 0, 1, 0, 1),
(1583181987849785408, 1, 4194304, 'Ann', 1583183246445772800, 0, 1, 0, 1),
(1583544375716577683, 3, 4194304, 'Cat', 1583545634047131648, 0, 1, 0, NULL),
(1583544375716577683, 1, 4194304, 'Ann', 1583545634147794944, 0, 1, 0, NULL);
INSERT INTO cup_runs VALUES
(1583091400092680192, 1, 2, 4194304, 1583091403938856960, 0),
(1583091400092680192, 1, 3, 4194304, 1583091403955634176, 0),
(1583091400092680192, 1, 1, 4194304, 1583091403959828480, 0),
(1583091759062188032, 1, 2, 4194304, 1583091762874810368, 0),
(1583091759062188032, 1, 1, 4194304, 1583091762879004672, 0),
(1583091759062188032, 1, 3, 4194304, 1583091762883198976, 0),
(1583092115854852096, 1, 2, 4194304, 1583092119755554817, 0),
(1583092115854852096, 1, 3, 4194304, 1583092119772332032, 0),
(1583092115854852096, 1, 1, 4194304, 1583092119784914944, 0),
(1583092481254227968, 1, 3, 4194304, 1583092485033295872, 0),
(1583092481254227968, 1, 2, 4194304, 1583092485066850304, 0),
(1583092481254227968, 1, 1, 4194304, 1583092485066850305, 0),
(1583092836012654592, 1, 2, 4194304, 1583092839900774400, 0),
(1583092836012654592, 1, 1, 4194304, 1583092839917551616, 0),
(1583092836012654592, 1, 6, 4194304, 1583092839917551617, 0),
(1583093198358577152, 1, 1, 4194304, 1583093202238308352, 0),
(1583093198358577152, 1, 3, 4194304, 1583093202267668480, 0),
(1583093555256098816, 1, 26, 4194304, 1583093560012439552, 0),
(1583093555256098816, 1, 22, 4194304, 1583093560016633856, 0),
(1583093555256098816, 1, 20, 4194304, 1583093560016633857, 0),
(1583093555256098816, 1, 23, 4194304, 1583093560020828160, 0),
(1583093555256098816, 1, 2, 4194304, 1583093560025022464, 0),
(1583093555256098816, 1, 27, 4194304, 1583093560029216768, 0),
(1583093555256098816, 1, 1, 4194304, 1583093560029216769, 0),
(1583093555256098816, 1, 25, 4194304, 1583093560033411072, 0),
(1583093555256098816, 1, 3, 4194304, 1583093560037605376, 0),
(1583093555256098816, 1, 24, 4194304, 1583093560045993984, 0),
(1583093555256098816, 1, 21, 4194304, 1583093560054382592, 0),
(1583094138536984576, 1, 6, 4194304, 1583094142534156288, 0),
(1583094138536984576, 1, 2, 4194304, 1583094142550933504, 0),
(1583094138536984576, 1, 3, 4194304, 1583094142563516416, 0),
(1583094138536984576, 1, 1, 4194304, 1583094142563516417, 0),
(1583094138536984576, 2, 6, 4194304, 1583094407291207680, 0),
(1583094138536984576, 2, 3, 4194304, 1583094407303790593, 0),
(1583094675869270016, 1, 1, 4194304, 1583094679652532224, 0),
(1583094675869270016, 1, 4, 4194304, 1583094679660920832, 0),
(1583094675869270016, 1, 2, 4194304, 1583094679669309440, 0),
(1583095038173249536, 1, 1, 4194304, 1583095041969094656, 0),
(1583095038173249536, 1, 3, 4194304, 1583095041998454784, 0),
(1583095038173249536, 1, 4, 4194304, 1583095041998454785, 0),
(1583181987849785408, 1, 2, 4194304, 1583197129323577344, 0),
(1583181987849785408, 1, 3, 4194304, 1583197129352937472, 0),
(1583181987849785408, 1, 1, 4194304, 1583197129352937473, 0);
INSERT INTO cup_wins VALUES
(1583091430935218576, 1583091400092680192, 4194304, 1, 1797508822),
(1583091787761525648, 1583091759062188032, 4194304, 2, 1797508907),
(1583092151501760747, 1583092115854852096, 4194304, 1, 1797508994),
(1583092505781104282, 1583092481254227968, 4194304, 3, 1797509078),
(1583092866889816952, 1583092836012654592, 4194304, 1, 1797509164),
(1583093229240582060, 1583093198358577152, 4194304, 1, 1797509251),
(1583093806802008802, 1583093555256098816, 4194304, 2, 1797509389),
(1583094352060826839, 1583094138536984576, 4194304, 2, 1797509519),
(1583197156591596624, 1583181987849785408, 4194304, 2, 1797534029),
(1583094706698041409, 1583094675869270016, 4194304, 1, 1797509603),
(1583095066880620200, 1583095038173249536, 4194304, 3, 1797509689);
INSERT INTO server_defaults VALUES
(4194304, 'easy', 'maze', '');
INSERT INTO morning_posts VALUES
(4194304, 100, 7, 'Europe/Berlin', 1797660000, 739968, 1797573600, 1408587279368754400, NULL);
INSERT INTO champion_roles VALUES
(4194304, 31, NULL);
INSERT INTO role_holders VALUES
(4194304, 31, 2, 1);
INSERT INTO preferences VALUES
(3, 0, 1),
(2, 0, 1),
(7, 1, 0);
INSERT INTO bans VALUES
(4194304, 4);
INSERT INTO cup_places VALUES
(1583094138536984576, 2, 4194304, 1, 4, 0),
(1583094138536984576, 1, 4194304, 2, 3, 0),
(1583094138536984576, 3, 4194304, 3, 2, 1),
(1583094138536984576, 6, 4194304, 4, 1, 0),
(1583093555256098816, 2, 4194304, 1, 11, 0),
(1583093555256098816, 3, 4194304, 2, 10, 0),
(1583093555256098816, 1, 4194304, 3, 9, 0),
(1583093555256098816, 20, 4194304, 4, 8, 0),
(1583093555256098816, 21, 4194304, 5, 7, 0),
(1583093555256098816, 22, 4194304, 6, 6, 0),
(1583093555256098816, 23, 4194304, 7, 5, 0),
(1583093555256098816, 24, 4194304, 8, 4, 0),
(1583093555256098816, 25, 4194304, 9, 3, 0),
(1583093555256098816, 26, 4194304, 10, 2, 0),
(1583093555256098816, 27, 4194304, 11, 1, 0),
(1583092836012654592, 1, 4194304, 1, 3, 0),
(1583092836012654592, 2, 4194304, 2, 2, 0),
(1583092836012654592, 6, 4194304, 3, 1, 0),
(1583092481254227968, 3, 4194304, 1, 3, 0),
(1583092481254227968, 2, 4194304, 2, 2, 0),
(1583092481254227968, 1, 4194304, 3, 1, 0),
(1583091759062188032, 2, 4194304, 1, 3, 0),
(1583091759062188032, 1, 4194304, 2, 2, 0),
(1583091759062188032, 3, 4194304, 3, 1, 0),
(1583091400092680192, 1, 4194304, 1, 3, 0),
(1583091400092680192, 2, 4194304, 2, 2, 0),
(1583091400092680192, 3, 4194304, 3, 1, 0),
(1583181987849785408, 2, 4194304, 1, 3, 0),
(1583181987849785408, 3, 4194304, 2, 2, 0),
(1583181987849785408, 1, 4194304, 3, 1, 0),
(1583093198358577152, 1, 4194304, 1, 2, 0),
(1583093198358577152, 3, 4194304, 2, 1, 0),
(1583092115854852096, 1, 4194304, 1, 3, 0),
(1583092115854852096, 3, 4194304, 2, 2, 0),
(1583092115854852096, 2, 4194304, 3, 1, 0),
(1583095038173249536, 3, 4194304, 1, 2, 0),
(1583095038173249536, 1, 4194304, 2, 1, 0),
(1583094675869270016, 1, 4194304, 1, 2, 0),
(1583094675869270016, 2, 4194304, 2, 1, 0);
INSERT INTO cup_schedules VALUES
(4194304, 101, NULL, 1200, 1, NULL, 1797663600, 1797616800, NULL);
INSERT INTO challenges VALUES
(1583095459289759744, 4194304, 2, 'Bob', 'maze', 'run', 2039119943687723724, '........
#.####.#
.#.....#
.#.####.
....#...
.##...#.
...##..#
.#...#..', 1583095396232593408, 0, '[]', 1797509770),
(1583100567213834240, 4194304, 1, 'Ann', 'maze', 'run', 4578615535636952543, '..#.##..
#......#
#.##.##.
....#.#.
.##...#.
.###.#..
..#.##.#
#.......', NULL, 0, '[]', 1797511012),
(1583100708498964480, 4194304, 2, 'Bob', 'maze', 'run', 1, '...
##.
...
.##
...', NULL, 1, '[]', 1797511021);
INSERT INTO first_tries VALUES
(1583095459289759744, 1, 4194304, 1583095396232593408),
(1583095459289759744, 2, 4194304, 1583095396232593408),
(1583095459289759744, 3, 4194304, 1583095462708117504),
(1583100567213834240, 2, 4194304, 1583100567306108928),
(1583100567213834240, 3, 4194304, 1583100606241832960),
(1583100567213834240, 4, 4194304, 1583100671509397504),
(1583100708498964480, 2, 4194304, 0),
(1583100708498964480, 1, 4194304, 1583100708624793600);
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
CREATE INDEX daily_shares_by_guild ON daily_shares (guild_id);
CREATE INDEX held_results ON results (guild_id, race_id) WHERE held_ms IS NOT NULL;
CREATE INDEX cup_places_by_user ON cup_places (user_id, guild_id);
CREATE INDEX challenges_by_guild ON challenges (guild_id);
CREATE INDEX challenges_by_user ON challenges (user_id);
CREATE INDEX first_tries_by_user ON first_tries (user_id);
