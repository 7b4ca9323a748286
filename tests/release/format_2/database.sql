-- A database that the release at 0da736e wrote while simulated players raced. Never edit it.

CREATE TABLE schema_versions (version INTEGER PRIMARY KEY);
CREATE TABLE races (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    controls TEXT NOT NULL,
    seed BIGINT NOT NULL,
    layout TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    outcome TEXT 
, counted INTEGER NOT NULL DEFAULT 1);
CREATE TABLE results (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    user_id BIGINT,
    name TEXT NOT NULL,
    place INTEGER,
    time_ms INTEGER,
    steps INTEGER NOT NULL,
    taps INTEGER NOT NULL,
    beat_agent INTEGER NOT NULL,
    left_early INTEGER NOT NULL,
    inputs TEXT NOT NULL, counted INTEGER NOT NULL DEFAULT 1, 
    PRIMARY KEY (race_id, seat)
);
CREATE TABLE members (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL, hidden INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
CREATE TABLE rating_changes (
    race_id BIGINT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    turn BIGINT NOT NULL, 
    started_at BIGINT NOT NULL,
    counted INTEGER NOT NULL DEFAULT 1,
    user_id BIGINT,
    finish INTEGER NOT NULL, 
    old_mu DOUBLE PRECISION NOT NULL,
    old_sigma DOUBLE PRECISION NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (race_id, seat)
);
CREATE TABLE ratings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE TABLE daily_mazes (
    day INTEGER PRIMARY KEY,
    seed BIGINT NOT NULL,
    layout TEXT NOT NULL
);
CREATE TABLE daily_attempts (
    user_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    race_id BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0, 
    counted INTEGER NOT NULL DEFAULT 1,
    time_ms INTEGER,
    extra_taps INTEGER,
    medal INTEGER NOT NULL DEFAULT 0, 
    PRIMARY KEY (user_id, day)
);
CREATE TABLE spent_attempts (
    day INTEGER NOT NULL,
    mark TEXT NOT NULL, 
    PRIMARY KEY (day, mark)
);
CREATE TABLE departures (
    guild_id BIGINT PRIMARY KEY,
    departed_at BIGINT NOT NULL
);
CREATE INDEX races_by_guild ON races (guild_id, id);
CREATE INDEX results_by_time ON results (guild_id, mode, difficulty, time_ms)
WHERE user_id IS NOT NULL AND time_ms IS NOT NULL;
CREATE INDEX results_by_player
ON results (guild_id, mode, difficulty, user_id, time_ms, place, started_at, counted)
WHERE user_id IS NOT NULL;
CREATE INDEX wins_by_player ON results (guild_id, mode, difficulty, place, user_id, started_at, counted)
WHERE user_id IS NOT NULL AND place = 1;
CREATE INDEX results_by_user ON results (user_id, guild_id, race_id);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX hidden_members ON members (guild_id, user_id) WHERE hidden = 1;
CREATE INDEX rating_changes_in_turn ON rating_changes (guild_id, turn);
CREATE INDEX rating_changes_by_user ON rating_changes (user_id, guild_id, turn);
CREATE INDEX daily_attempts_by_day ON daily_attempts (day, time_ms);
CREATE INDEX daily_attempts_by_guild ON daily_attempts (guild_id, user_id, day, time_ms, medal, counted);
INSERT INTO schema_versions VALUES (1);
INSERT INTO schema_versions VALUES (2);
INSERT INTO races VALUES (1482347572835123200, 4194304, 'maze', 'hard', 'run', 2946724388818297881, '..#.....
#.#.#.#.
#...#.#.
..#..##.
.#..#...
.#.#..#.
.#..#.##
.#.#....', 1773489605, 'complete', 1);
INSERT INTO races VALUES (1482347671137026048, 4194304, 'maze', 'medium', 'run', 8774586568337055578, '..#.###.
#.#.....
..#.##.#
.#...#.#
...#.#.#
.###.#.#
.#...#..
..##..#.', 1773489628, 'complete', 1);
INSERT INTO races VALUES (1482347772676931584, 4194304, 'maze', 'hard', 'run', 5969349556830654523, '....#...
.##..#.#
.#..##..
..#.#.#.
#.##....
#....##.
#.#.#.#.
..#...#.', 1773489653, 'complete', 1);
INSERT INTO races VALUES (1482347855216640000, 4194304, 'big maze', 'easy', 'run', 8789418045428268944, '.....#...#.
####.#.#.#.
.#....##.#.
...###.....
##.#...##.#
.....##.#..
.##.##....#
.#..#..##.#
#..#..#.#..
..#..#..#.#
.###..#....', 1773489672, 'complete', 1);
INSERT INTO races VALUES (1482347961928122368, 4194304, 'maze', 'hard', 'run', 8154565805028567172, '.#......
...#.#.#
.##.##..
..#....#
#..###..
.#.#...#
..#..#.#
#...#...', 1773489698, 'complete', 0);
INSERT INTO races VALUES (1482348051635896321, 4194304, 'maze', 'hard', 'run', 8253139067381296418, '........
##.#.##.
.#.#..#.
..#..#.#
#...#...
..#...#.
#.####.#
........', 1773489719, 'complete', 1);
INSERT INTO races VALUES (1482348139770806272, 8388608, 'maze', 'hard', 'run', 5732179088011765021, '..#.#...
#....#.#
.###.#..
.......#
.##.#.#.
.#..##..
.###.#.#
........', 1773489740, 'complete', 1);
INSERT INTO races VALUES (1482348228023156736, 4194304, 'maze', 'easy', 'step', 3879488178108409577, '.##...##
....#..#
.#.#.#..
..#...#.
#..##...
..#...#.
#.#.##..
..#...#.', 1773489761, 'complete', 1);
INSERT INTO races VALUES (1482348313104613376, 4194304, 'cave', 'medium', 'run', 5281015129654896757, 'wwwwwwwwwwwwwwwwwwwwwwwwww
wooo.xxx..oo.........xxx.w
w.....oo.xx...xxxw.......w
w.....x......--c-w.ewwwwww
w.....xx...ooo---w.......w
w................w.......w
w....A.www...ooo..oox---.w
w.................xx--c-.w
w--..ooo.ooo.....--b-....w
wb-.ooo....x..oox.---...ww
wxxxxx...................w
w........................w
wwwwwwwwwwwwwwwwwwwwwwwwww', 1773489781, 'complete', 1);
INSERT INTO races VALUES (1482348491920375809, 4194304, 'big maze', 'daily', 'run', 7769784570269753110, '.......##..
.###.#....#
#...#.###.#
..#....#...
#.##.#...#.
#..#..###..
.#.#.#...##
..#..#.###.
.#.#.#.....
.#...####.#
...#.......', 1773489824, 'complete', 1);
INSERT INTO races VALUES (1482348591480569857, 4194304, 'big maze', 'daily', 'run', 4527793920182269119, '.......##..
.###.#....#
#...#.###.#
..#....#...
#.##.#...#.
#..#..###..
.#.#.#...##
..#..#.###.
.#.#.#.....
.#...####.#
...#.......', 1773489848, 'complete', 1);
INSERT INTO races VALUES (1482348691888013313, 4194304, 'big maze', 'daily', 'run', 7130337844270415037, '.......##..
.###.#....#
#...#.###.#
..#....#...
#.##.#...#.
#..#..###..
.#.#.#...##
..#..#.###.
.#.#.#.....
.#...####.#
...#.......', 1773489872, 'complete', 1);
INSERT INTO races VALUES (1482711144421392385, 4194304, 'big maze', 'daily', 'run', 4068383262276729574, '......#.#..
.##.#.#.#.#
..#.#...#..
.#...###.#.
.#.#.#...#.
#..#...#.#.
..#.#.###..
.#...#....#
...#.#.##..
##.###..#.#
.......#...', 1773576287, 'complete', 1);
INSERT INTO races VALUES (1482711245638336513, 4194304, 'big maze', 'daily', 'run', 744544437509324268, '......#.#..
.##.#.#.#.#
..#.#...#..
.#...###.#.
.#.#.#...#.
#..#...#.#.
..#.#.###..
.#...#....#
...#.#.##..
##.###..#.#
.......#...', 1773576311, 'complete', 1);
INSERT INTO results VALUES (1482347572835123200, 1, 4194304, 'maze', 'hard', 1773489605, 1, 'Ann', 1, 5020, 22, 11, 1, 0, '[[22,"right"],[534,"down"],[1042,"right"],[1530,"up"],[2026,"right"],[2523,"right"],[3049,"down"],[3517,"left"],[4010,"down"],[4544,"down"],[5020,"right"]]', 1);
INSERT INTO results VALUES (1482347572835123200, 2, 4194304, 'maze', 'hard', 1773489605, 2, 'Bob', 2, 7032, 22, 11, 1, 0, '[[0,"right"],[746,"down"],[1426,"right"],[2145,"up"],[2842,"right"],[3529,"right"],[4205,"down"],[4909,"left"],[5595,"down"],[6332,"down"],[7032,"right"]]', 1);
INSERT INTO results VALUES (1482347572835123200, 3, 4194304, 'maze', 'hard', 1773489605, 3, 'Cat', 3, 9032, 22, 11, 1, 0, '[[20,"right"],[905,"down"],[1839,"right"],[2709,"up"],[3596,"right"],[4549,"right"],[5415,"down"],[6331,"left"],[7234,"down"],[8147,"down"],[9032,"right"]]', 1);
INSERT INTO results VALUES (1482347572835123200, 0, 4194304, 'maze', 'hard', 1773489605, NULL, 'Agent', NULL, NULL, 19, 19, 0, 0, '[[350,"right"],[820,"down"],[1290,"down"],[1760,"right"],[2230,"right"],[2700,"up"],[3170,"up"],[3640,"right"],[4110,"right"],[4580,"right"],[5050,"right"],[5520,"down"],[5990,"down"],[6460,"down"],[6930,"down"],[7400,"left"],[7870,"left"],[8340,"down"],[8810,"down"]]', 1);
INSERT INTO results VALUES (1482347671137026048, 1, 4194304, 'maze', 'medium', 1773489628, 2, 'Bob', 1, 5620, 22, 12, 1, 0, '[[64,"right"],[600,"down"],[1064,"left"],[1566,"down"],[2088,"right"],[2566,"up"],[3066,"right"],[3586,"up"],[4071,"right"],[4620,"down"],[5064,"right"],[5620,"down"]]', 1);
INSERT INTO results VALUES (1482347671137026048, 2, 4194304, 'maze', 'medium', 1773489628, 1, 'Ann', 2, 7765, 22, 12, 1, 0, '[[103,"right"],[774,"down"],[1465,"left"],[2206,"down"],[2887,"right"],[3569,"up"],[4281,"right"],[5010,"up"],[5696,"right"],[6412,"down"],[7077,"right"],[7765,"down"]]', 1);
INSERT INTO results VALUES (1482347671137026048, 3, 4194304, 'maze', 'medium', 1773489628, 4, 'Zoë O''Neil', 3, 9985, 22, 12, 1, 0, '[[95,"right"],[982,"down"],[1883,"left"],[2797,"down"],[3671,"right"],[4616,"up"],[5471,"right"],[6398,"up"],[7280,"right"],[8187,"down"],[9064,"right"],[9985,"down"]]', 1);
INSERT INTO results VALUES (1482347671137026048, 0, 4194304, 'maze', 'medium', 1773489628, NULL, 'Agent', NULL, NULL, 12, 12, 0, 0, '[[900,"right"],[1680,"down"],[2460,"down"],[3240,"left"],[4020,"down"],[4800,"down"],[5580,"right"],[6360,"right"],[7140,"up"],[7920,"right"],[8700,"up"],[9480,"up"]]', 1);
INSERT INTO results VALUES (1482347772676931584, 1, 4194304, 'maze', 'hard', 1773489653, 3, 'Cat', 1, 4005, 16, 9, 1, 0, '[[2,"down"],[544,"right"],[1022,"down"],[1552,"right"],[2046,"right"],[2519,"up"],[3015,"right"],[3503,"right"],[4005,"down"]]', 1);
INSERT INTO results VALUES (1482347772676931584, 2, 4194304, 'maze', 'hard', 1773489653, 1, 'Ann', 2, 5645, 16, 9, 1, 0, '[[0,"down"],[716,"right"],[1439,"down"],[2151,"right"],[2809,"right"],[3532,"up"],[4242,"right"],[4917,"right"],[5645,"down"]]', 1);
INSERT INTO results VALUES (1482347772676931584, 0, 4194304, 'maze', 'hard', 1773489653, NULL, 'Agent', NULL, NULL, 12, 12, 0, 0, '[[350,"down"],[820,"down"],[1290,"down"],[1760,"right"],[2230,"down"],[2700,"down"],[3170,"right"],[3640,"right"],[4110,"right"],[4580,"up"],[5050,"right"],[5520,"right"]]', 1);
INSERT INTO results VALUES (1482347855216640000, 1, 4194304, 'big maze', 'easy', 1773489672, 4, 'Zoë O''Neil', 1, 8203, 28, 17, 1, 0, '[[249,"right"],[727,"down"],[1239,"left"],[1713,"down"],[2227,"down"],[2745,"right"],[3244,"right"],[3706,"up"],[4244,"right"],[4763,"up"],[5223,"right"],[5757,"right"],[6238,"down"],[6734,"down"],[7224,"down"],[7732,"down"],[8203,"right"]]', 1);
INSERT INTO results VALUES (1482347855216640000, 2, 4194304, 'big maze', 'easy', 1773489672, 2, 'Bob', 2, 11418, 28, 17, 1, 0, '[[220,"right"],[920,"down"],[1621,"left"],[2327,"down"],[3031,"down"],[3721,"right"],[4403,"right"],[5116,"up"],[5850,"right"],[6539,"up"],[7230,"right"],[7919,"right"],[8623,"down"],[9350,"down"],[10025,"down"],[10714,"down"],[11418,"right"]]', 1);
INSERT INTO results VALUES (1482347855216640000, 0, 4194304, 'big maze', 'easy', 1773489672, NULL, 'Agent', NULL, NULL, 7, 9, 0, 0, '[[1600,"right"],[2750,"wait"],[3900,"right"],[5050,"right"],[6200,"right"],[7350,"down"],[8500,"wait"],[9650,"down"],[10800,"left"]]', 1);
INSERT INTO results VALUES (1482347961928122368, 1, 4194304, 'maze', 'hard', 1773489698, 2, 'Bob', 1, 5230, 16, 11, 1, 0, '[[278,"down"],[752,"right"],[1265,"up"],[1747,"right"],[2257,"right"],[2730,"down"],[3280,"down"],[3765,"down"],[4269,"down"],[4747,"down"],[5230,"right"]]', 0);
INSERT INTO results VALUES (1482347961928122368, 2, 4194304, 'maze', 'hard', 1773489698, 1, 'Ann', 2, 7245, 16, 11, 1, 0, '[[282,"down"],[940,"right"],[1633,"up"],[2363,"right"],[3071,"right"],[3755,"down"],[4452,"down"],[5127,"down"],[5870,"down"],[6553,"down"],[7245,"right"]]', 0);
INSERT INTO results VALUES (1482347961928122368, 0, 4194304, 'maze', 'hard', 1773489698, NULL, 'Agent', NULL, NULL, 15, 15, 0, 0, '[[350,"down"],[820,"right"],[1290,"right"],[1760,"up"],[2230,"right"],[2700,"right"],[3170,"right"],[3640,"right"],[4110,"down"],[4580,"down"],[5050,"down"],[5520,"down"],[5990,"down"],[6460,"down"],[6930,"down"]]', 0);
INSERT INTO results VALUES (1482348051635896321, 1, 4194304, 'maze', 'hard', 1773489719, 1, 'Ann', 1, 5092, 20, 11, 1, 0, '[[59,"right"],[587,"right"],[1061,"down"],[1577,"down"],[2063,"left"],[2543,"down"],[3090,"left"],[3554,"down"],[4059,"down"],[4594,"right"],[5092,"right"]]', 1);
INSERT INTO results VALUES (1482348051635896321, 2, 4194304, 'maze', 'hard', 1773489719, 2, 'Bob', 2, 7081, 20, 11, 1, 0, '[[73,"right"],[745,"right"],[1502,"down"],[2144,"down"],[2872,"left"],[3553,"down"],[4286,"left"],[4968,"down"],[5700,"down"],[6374,"right"],[7081,"right"]]', 1);
INSERT INTO results VALUES (1482348051635896321, 0, 4194304, 'maze', 'hard', 1773489719, NULL, 'Agent', NULL, NULL, 15, 15, 0, 0, '[[350,"right"],[820,"right"],[1290,"right"],[1760,"right"],[2230,"down"],[2700,"down"],[3170,"down"],[3640,"left"],[4110,"down"],[4580,"left"],[5050,"left"],[5520,"down"],[5990,"down"],[6460,"down"],[6930,"right"]]', 1);
INSERT INTO results VALUES (1482348139770806272, 1, 8388608, 'maze', 'hard', 1773489740, 1, 'Ann', 1, 5114, 22, 11, 1, 0, '[[77,"right"],[606,"down"],[1112,"right"],[1586,"right"],[2122,"down"],[2611,"left"],[3105,"left"],[3570,"down"],[4073,"right"],[4612,"right"],[5114,"right"]]', 1);
INSERT INTO results VALUES (1482348139770806272, 2, 8388608, 'maze', 'hard', 1773489740, 2, 'Bob', 2, 7115, 22, 11, 1, 0, '[[72,"right"],[784,"down"],[1504,"right"],[2175,"right"],[2893,"down"],[3614,"left"],[4277,"left"],[5006,"down"],[5703,"right"],[6395,"right"],[7115,"right"]]', 1);
INSERT INTO results VALUES (1482348139770806272, 0, 8388608, 'maze', 'hard', 1773489740, NULL, 'Agent', NULL, NULL, 15, 15, 0, 0, '[[350,"right"],[820,"down"],[1290,"right"],[1760,"right"],[2230,"right"],[2700,"down"],[3170,"down"],[3640,"left"],[4110,"left"],[4580,"left"],[5050,"left"],[5520,"down"],[5990,"down"],[6460,"down"],[6930,"down"]]', 1);
INSERT INTO results VALUES (1482348228023156736, 1, 4194304, 'maze', 'easy', 1773489761, 1, 'Ann', 1, 6607, 16, 16, 1, 0, '[[344,"down"],[757,"right"],[1200,"right"],[1592,"right"],[1995,"up"],[2404,"right"],[2827,"right"],[3217,"down"],[3629,"right"],[4081,"down"],[4500,"right"],[4891,"down"],[5273,"down"],[5701,"down"],[6169,"down"],[6607,"down"]]', 1);
INSERT INTO results VALUES (1482348228023156736, 0, 4194304, 'maze', 'easy', 1773489761, NULL, 'Agent', NULL, NULL, 4, 5, 0, 0, '[[1600,"wait"],[2750,"down"],[3900,"right"],[5050,"right"],[6200,"right"]]', 1);
INSERT INTO results VALUES (1482348228023156736, 2, 4194304, 'maze', 'easy', 1773489761, 2, 'Bob', NULL, NULL, 0, 0, 0, 1, '[]', 1);
INSERT INTO results VALUES (1482348313104613376, 1, 4194304, 'cave', 'medium', 1773489781, 1, 'Ann', 1, 28613, 59, 60, 1, 0, '[[1049,"wait"],[1211,"wait"],[1335,"wait"],[1427,"wait"],[1580,"wait"],[1744,"wait"],[1884,"wait"],[2000,"wait"],[2132,"wait"],[2221,"wait"],[2317,"wait"],[2483,"wait"],[2604,"wait"],[2709,"wait"],[2826,"wait"],[2948,"wait"],[3097,"wait"],[3218,"restart"],[3337,"up"],[3912,"up"],[4489,"right"],[5112,"up"],[5764,"left"],[6363,"up"],[6973,"up"],[7576,"up"],[8187,"right"],[8838,"right"],[9434,"right"],[10051,"right"],[10677,"down"],[11302,"right"],[11910,"down"],[12529,"down"],[13152,"right"],[13730,"down"],[14359,"down"],[14996,"right"],[15611,"right"],[16252,"down"],[16831,"down"],[17473,"right"],[18103,"right"],[18721,"right"],[19296,"right"],[19902,"down"],[20541,"up"],[21204,"up"],[21839,"right"],[22491,"right"],[23100,"up"],[23728,"right"],[24351,"up"],[24983,"right"],[25609,"right"],[26200,"down"],[26844,"up"],[27429,"up"],[28014,"left"],[28613,"up"]]', 1);
INSERT INTO results VALUES (1482348313104613376, 0, 4194304, 'cave', 'medium', 1773489781, NULL, 'Agent', NULL, NULL, 35, 35, 0, 0, '[[2000,"up"],[2780,"up"],[3560,"right"],[4340,"right"],[5120,"right"],[5900,"up"],[6680,"up"],[7460,"right"],[8240,"wait"],[9020,"right"],[9800,"up"],[10580,"left"],[11360,"left"],[12140,"left"],[12920,"left"],[13700,"right"],[14480,"right"],[15260,"right"],[16040,"right"],[16820,"right"],[17600,"left"],[18380,"down"],[19160,"down"],[19940,"up"],[20720,"down"],[21500,"dig right"],[22280,"up"],[23060,"right"],[23840,"left"],[24620,"down"],[25400,"down"],[26180,"down"],[26960,"right"],[27740,"down"],[28520,"right"]]', 1);
INSERT INTO results VALUES (1482348491920375809, 1, 4194304, 'big maze', 'daily', 1773489824, 1, 'Ann', 1, 9918, 32, 17, 0, 0, '[[1902,"right"],[2374,"right"],[2931,"down"],[3380,"right"],[3889,"down"],[4395,"left"],[4922,"down"],[5406,"left"],[5874,"up"],[6394,"left"],[6898,"left"],[7407,"down"],[7908,"down"],[8420,"down"],[8915,"down"],[9431,"right"],[9918,"right"]]', 1);
INSERT INTO results VALUES (1482348591480569857, 1, 4194304, 'big maze', 'daily', 1773489848, 2, 'Bob', 1, 10141, 32, 19, 0, 0, '[[1928,"up"],[2034,"up"],[2136,"right"],[2664,"right"],[3165,"down"],[3684,"right"],[4177,"down"],[4661,"left"],[5161,"down"],[5674,"left"],[6133,"up"],[6640,"left"],[7140,"left"],[7680,"down"],[8171,"down"],[8640,"down"],[9154,"down"],[9668,"right"],[10141,"right"]]', 1);
INSERT INTO results VALUES (1482348691888013313, 1, 4194304, 'big maze', 'daily', 1773489872, 4, 'Zoë O''Neil', NULL, NULL, 0, 0, 0, 1, '[]', 1);
INSERT INTO results VALUES (1482711144421392385, 1, 4194304, 'big maze', 'daily', 1773576287, 1, 'Ann', 1, 10403, 32, 21, 0, 0, '[[1909,"up"],[2032,"up"],[2150,"up"],[2283,"up"],[2351,"right"],[2879,"down"],[3363,"left"],[3877,"down"],[4399,"left"],[4889,"down"],[5392,"left"],[5896,"down"],[6364,"right"],[6899,"down"],[7397,"right"],[7879,"up"],[8378,"up"],[8894,"right"],[9355,"down"],[9866,"down"],[10403,"right"]]', 1);
INSERT INTO results VALUES (1482711245638336513, 1, 4194304, 'big maze', 'daily', 1773576311, 3, 'Cat', 1, 9939, 32, 17, 0, 0, '[[1925,"right"],[2448,"down"],[2904,"left"],[3423,"down"],[3945,"left"],[4447,"down"],[4949,"left"],[5413,"down"],[5930,"right"],[6401,"down"],[6909,"right"],[7413,"up"],[7941,"up"],[8408,"right"],[8918,"down"],[9439,"down"],[9939,"right"]]', 1);
INSERT INTO members VALUES (4194304, 1, 'Ann', 0);
INSERT INTO members VALUES (4194304, 2, 'Bob', 0);
INSERT INTO members VALUES (4194304, 3, 'Cat', 1);
INSERT INTO members VALUES (4194304, 4, 'Zoë O''Neil', 0);
INSERT INTO members VALUES (8388608, 1, 'Ann', 0);
INSERT INTO members VALUES (8388608, 2, 'Bob', 0);
INSERT INTO rating_changes VALUES (1482347572835123200, 1, 4194304, 1, 1773489605, 1, 1, 1, 25.0, 8.333333333333334, 27.869048680749426, 8.205243377397993, 1130);
INSERT INTO rating_changes VALUES (1482347572835123200, 2, 4194304, 1, 1773489605, 1, 2, 2, 25.0, 8.333333333333334, 25.717262170187357, 8.058224222802378, 1062);
INSERT INTO rating_changes VALUES (1482347572835123200, 3, 4194304, 1, 1773489605, 1, 3, 3, 25.0, 8.333333333333334, 21.413689149063217, 8.058224222802378, 890);
INSERT INTO rating_changes VALUES (1482347671137026048, 1, 4194304, 2, 1773489628, 1, 2, 1, 25.717262170187357, 8.058224222802378, 28.478907891561352, 7.94388878514421, 1186);
INSERT INTO rating_changes VALUES (1482347671137026048, 2, 4194304, 2, 1773489628, 1, 1, 2, 27.869048680749426, 8.205243377397993, 28.232267168762522, 7.931507435019708, 1178);
INSERT INTO rating_changes VALUES (1482347671137026048, 3, 4194304, 2, 1773489628, 1, 4, 3, 25.0, 8.333333333333334, 21.671943817004593, 8.053947097950523, 900);
INSERT INTO rating_changes VALUES (1482347772676931584, 1, 4194304, 3, 1773489653, 1, 3, 1, 21.413689149063217, 8.058224222802378, 24.625432909147676, 7.818105344890372, 1047);
INSERT INTO rating_changes VALUES (1482347772676931584, 2, 4194304, 3, 1773489653, 1, 1, 2, 28.232267168762522, 7.931507435019708, 25.120728798402546, 7.7063324815996435, 1080);
INSERT INTO rating_changes VALUES (1482347855216640000, 1, 4194304, 4, 1773489672, 1, 4, 1, 21.671943817004593, 8.053947097950523, 24.877693251057256, 7.814560149254684, 1057);
INSERT INTO rating_changes VALUES (1482347855216640000, 2, 4194304, 4, 1773489672, 1, 2, 2, 28.478907891561352, 7.94388878514421, 25.360164542000764, 7.717489431762659, 1088);
INSERT INTO rating_changes VALUES (1482347961928122368, 1, 4194304, 5, 1773489698, 0, 2, 1, 25.360164542000764, 7.717489431762659, 25.360164542000764, 7.717489431762659, 1088);
INSERT INTO rating_changes VALUES (1482347961928122368, 2, 4194304, 5, 1773489698, 0, 1, 2, 25.120728798402546, 7.7063324815996435, 25.120728798402546, 7.7063324815996435, 1080);
INSERT INTO rating_changes VALUES (1482348051635896321, 1, 4194304, 6, 1773489719, 1, 1, 1, 25.120728798402546, 7.7063324815996435, 27.53939911384523, 7.471768478488198, 1205);
INSERT INTO rating_changes VALUES (1482348051635896321, 2, 4194304, 6, 1773489719, 1, 2, 2, 25.360164542000764, 7.717489431762659, 22.9344866491425, 7.481544826382325, 1020);
INSERT INTO rating_changes VALUES (1482348139770806272, 1, 8388608, 1, 1773489740, 1, 1, 1, 25.0, 8.333333333333334, 27.635389493140497, 8.06590141354368, 1138);
INSERT INTO rating_changes VALUES (1482348139770806272, 2, 8388608, 1, 1773489740, 1, 2, 2, 25.0, 8.333333333333334, 22.364610506859503, 8.06590141354368, 927);
INSERT INTO rating_changes VALUES (1482348228023156736, 1, 4194304, 7, 1773489761, 1, 1, 1, 27.53939911384523, 7.471768478488198, 29.412168016839505, 7.25721903445727, 1306);
INSERT INTO rating_changes VALUES (1482348228023156736, 2, 4194304, 7, 1773489761, 1, 2, 11, 22.9344866491425, 7.481544826382325, 21.05681434484587, 7.265854789327149, 970);
INSERT INTO ratings VALUES (4194304, 3, 1773489653, 24.625432909147676, 7.818105344890372, 1047);
INSERT INTO ratings VALUES (4194304, 1, 1773489761, 29.412168016839505, 7.25721903445727, 1306);
INSERT INTO ratings VALUES (4194304, 4, 1773489672, 24.877693251057256, 7.814560149254684, 1057);
INSERT INTO ratings VALUES (4194304, 2, 1773489761, 21.05681434484587, 7.265854789327149, 970);
INSERT INTO ratings VALUES (8388608, 1, 1773489740, 27.635389493140497, 8.06590141354368, 1138);
INSERT INTO ratings VALUES (8388608, 2, 1773489740, 22.364610506859503, 8.06590141354368, 927);
INSERT INTO daily_mazes VALUES (20526, 7162617817651780217, '.......##..
.###.#....#
#...#.###.#
..#....#...
#.##.#...#.
#..#..###..
.#.#.#...##
..#..#.###.
.#.#.#.....
.#...####.#
...#.......');
INSERT INTO daily_mazes VALUES (20527, 23379780060336611, '......#.#..
.##.#.#.#.#
..#.#...#..
.#...###.#.
.#.#.#...#.
#..#...#.#.
..#.#.###..
.#...#....#
...#.#.##..
##.###..#.#
.......#...');
INSERT INTO daily_attempts VALUES (1, 20526, 4194304, 1482348491920375809, 1773489821, 1, 1, 9918, 0, 3);
INSERT INTO daily_attempts VALUES (2, 20526, 4194304, 1482348591480569857, 1773489845, 1, 1, 10141, 2, 2);
INSERT INTO daily_attempts VALUES (4, 20526, 4194304, 1482348691888013313, 1773489868, 1, 1, NULL, NULL, 0);
INSERT INTO daily_attempts VALUES (1, 20527, 4194304, 1482711144421392385, 1773576284, 1, 1, 10403, 4, 1);
INSERT INTO daily_attempts VALUES (3, 20527, 4194304, 1482711245638336513, 1773576308, 1, 1, 9939, 0, 3);
