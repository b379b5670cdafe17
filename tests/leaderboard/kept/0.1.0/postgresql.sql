--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: public; Type: SCHEMA; Schema: -; Owner: -
--

-- *not* creating schema, since initdb creates it


--
-- Name: SCHEMA public; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON SCHEMA public IS '';


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: actions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.actions (
    id bigint NOT NULL,
    at double precision NOT NULL,
    moderator text NOT NULL,
    verb text NOT NULL,
    subject text NOT NULL,
    player bigint,
    reason text NOT NULL
);


--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: backlog; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.backlog (
    entry bigint NOT NULL
);


--
-- Name: bans; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bans (
    player bigint NOT NULL,
    user_hash text COLLATE pg_catalog."C"
);


--
-- Name: copy_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.copy_keys (
    hash bigint NOT NULL,
    entry bigint NOT NULL,
    player bigint NOT NULL
);


--
-- Name: counters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.counters (
    name text NOT NULL COLLATE pg_catalog."C",
    last bigint NOT NULL
);


--
-- Name: entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entries (
    id bigint NOT NULL,
    player bigint NOT NULL,
    board text NOT NULL COLLATE pg_catalog."C",
    attempt text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL,
    score bigint NOT NULL,
    arrived_at double precision NOT NULL,
    offline boolean NOT NULL,
    hidden boolean NOT NULL,
    data bytea NOT NULL
);


--
-- Name: flags; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.flags (
    id bigint NOT NULL,
    entry bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    evidence text NOT NULL,
    dismissed boolean NOT NULL
);


--
-- Name: players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.players (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    token_hash bytea,
    joined_at double precision NOT NULL
);


--
-- Name: puzzles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.puzzles (
    board text NOT NULL COLLATE pg_catalog."C",
    definition text NOT NULL,
    start text NOT NULL,
    closes_at double precision,
    closed boolean NOT NULL,
    par bytea
);


--
-- Name: quotas; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.quotas (
    account text NOT NULL COLLATE pg_catalog."C",
    used bigint NOT NULL
);


--
-- Name: settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);


--
-- Name: standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.standings (
    player bigint NOT NULL,
    board text NOT NULL COLLATE pg_catalog."C",
    score bigint NOT NULL,
    entry bigint NOT NULL
);


--
-- Name: tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tallies (
    board text NOT NULL COLLATE pg_catalog."C",
    level integer NOT NULL,
    band bigint NOT NULL,
    players bigint NOT NULL
);


--
-- Name: tickets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tickets (
    code text NOT NULL COLLATE pg_catalog."C",
    player bigint NOT NULL,
    board text NOT NULL COLLATE pg_catalog."C",
    issued_at double precision NOT NULL
);


--
-- Data for Name: actions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.actions (id, at, moderator, verb, subject, player, reason) FROM stdin;
1	1773144000	operator	schedule	snake/2026-03-10	\N	set through the operator's route
2	1798182448.1764112	mo	dismiss	flag 1	3	a test
3	1798182448.251994	mo	hide	entry 5	2	a test
4	1798182448.3782613	mo	ban	player 3	3	a test
5	1773144379.6540003	player	erase	player 4	4	their own request
6	1773230400	operator	schedule	snake/2026-03-11	\N	set through the operator's route
\.


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0001
\.


--
-- Data for Name: backlog; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backlog (entry) FROM stdin;
\.


--
-- Data for Name: bans; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bans (player, user_hash) FROM stdin;
3	\N
\.


--
-- Data for Name: copy_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.copy_keys (hash, entry, player) FROM stdin;
711709102786498841	1	1
1519502224769891318	1	1
2052847750331628453	1	1
3846393912094420881	1	1
4482946432525216118	1	1
4584015581458633848	1	1
6651490902016132780	1	1
6907434174179586411	1	1
7835040569330030214	1	1
8501429770486439781	1	1
8749911191220766786	1	1
711709102786498841	2	3
1519502224769891318	2	3
2052847750331628453	2	3
3846393912094420881	2	3
4482946432525216118	2	3
4584015581458633848	2	3
6651490902016132780	2	3
6907434174179586411	2	3
7835040569330030214	2	3
8501429770486439781	2	3
8749911191220766786	2	3
205919537113610744	5	2
2754373043919742534	5	2
3481787788635188980	5	2
4545292456925025777	5	2
5100627001778288623	5	2
6692935504619464066	5	2
7731015959829007069	5	2
8502339066806383525	5	2
9020182247269750209	5	2
1262114166861699994	9	2
1470605985758289634	9	2
1563683065041111634	9	2
5118012791993462669	9	2
5166618155898267747	9	2
5890714112187990829	9	2
6054505112885454715	9	2
7748406414326037461	9	2
7875646699606752993	9	2
8282968614670503292	9	2
8738954478606169282	9	2
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.counters (name, last) FROM stdin;
players	5
actions	6
entries	9
flags	6
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (id, player, board, attempt, fingerprint, score, arrived_at, offline, hidden, data) FROM stdin;
1	1	wipeout/2026-03-10	019cd79e4600a389e18c52363c5c74dc400a	10ab3f28ba7e2a42afacd7592017bb94	3393	1773144125.163	f	f	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf0016e982038885bcaa6d6f76655f6c696d697464a56d6f766573dc002804120208030f0e0f140c06030f000c0d1300160e08170712030a0000001411000c15060d17001007a573636f7265cd0d41a574696d6573dc0028cd0708cd1bfacd20bacd2b9fcd3220cd44b6cd55d4cd67accd768dcd8000cd85bccd9814cd9bb8cdaaedcdbb82cdd1aecdd47bcde577cdf0b8cdfac6ce0001106cce0001166dce00012351ce00012707ce00012a79ce00012e05ce00014214ce0001451bce00015409ce00015db3ce00016df0ce00017199ce00018537ce00018f0bce00019fcace0001b263ce0001c6d0ce0001d101ce0001deccce0001e8eb
2	3	wipeout/2026-03-10	019cd7a02eeb1154ba29623ada54e78e6e37	10ab3f28ba7e2a42afacd7592017bb94	3393	1773144250.3260002	f	f	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf0016e982038885bcaa6d6f76655f6c696d697464a56d6f766573dc002804120208030f0e0f140c06030f000c0d1300160e08170712030a0000001411000c15060d17001007a573636f7265cd0d41a574696d6573dc0028cd0708cd1bfacd20bacd2b9fcd3220cd44b6cd55d4cd67accd768dcd8000cd85bccd9814cd9bb8cdaaedcdbb82cdd1aecdd47bcde577cdf0b8cdfac6ce0001106cce0001166dce00012351ce00012707ce00012a79ce00012e05ce00014214ce0001451bce00015409ce00015db3ce00016df0ce00017199ce00018537ce00018f0bce00019fcace0001b263ce0001c6d0ce0001d101ce0001deccce0001e8eb
3	2	snake/2026-03-10	019cd7a217d64f2ea647b7be9c794a70d1e0	7b599d839194cfc00fcdb4019e09cf6c	49	1773144250.3260002	f	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
4	1	snake/2026-03-10	019cd7a217d6ba30251c58d188680b4c5d2f	7b599d839194cfc00fcdb4019e09cf6c	49	1773144250.3260002	f	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
7	5	snake/2026-03-10	offline/5/snake/2026-03-10/4722936637a506f38a0a6c763535091f	4722936637a506f38a0a6c763535091f	14	1773144379.6540003	t	f	\\x7b22666f726d6174223a2022706c757269736e616b652d7265706c6179222c202276657273696f6e223a20312c202267616d65223a2022736e616b65222c202272756c6573223a20312c2022626f617264223a202272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070222c202263726f7373696e67223a2066616c73652c20226d6f766573223a205b5b302c20302c20312c20322c20332c20342c20352c20365d2c205b302c20372c20382c20392c2031302c2031312c2031322c2031335d5d2c202273636f7265223a2031347d
5	2	wipeout/2026-03-10	019cd7a217d61ea075f00ab9336d4f92953e	836775df1284ba6d007e9d7b3844da4f	6727	1773144379.6540003	f	t	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf0016e982038885bcaa6d6f76655f6c696d697464a56d6f766573dc00280102020b0517150908130613011215050d140c17100b110e100801000b0e0a0c0d10051105070700a573636f7265cd1a47a574696d6573dc0028cd048bcd0a35cd0fa8cd1df1cd2616cd32aecd3d76cd5395cd5d1bcd7341cd7721cd8c76cd9443cda4c7cdbbf1cdcb44cdde4acdecedce00010112ce0001120ace000124d6ce00013027ce00013409ce000137a5ce00014607ce000157a3ce0001648fce00017374ce000183bece0001974cce00019f4bce0001b3f6ce0001bc5fce0001c6a9ce0001d0c6ce0001d445ce0001dca8ce0001e9cbce0001f215ce0001f930
8	1	snake/2026-03-11	019cdcc4a20069c08ad8acf8fee4bd13c9cf	4320eb1d1b38a10604d8a181dfd7ecfe	21	1773230400	f	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739398000001020304050698000708090a0b0c0d98000e0f1011121314a573636f726515
9	2	wipeout/2026-03-11	019cdcc4a200b0e53f711a1293d76adb0bf9	0e1c80635351e2ed4bfe2f377dc77c79	3393	1773230547.864	f	f	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf000edb0c78594c09aa6d6f76655f6c696d697464a56d6f766573dc0028071211040b130f14120213000f08110706160f11110f0c1404071404100c17001502051201090008a573636f7265cd0d41a574696d6573dc0028cd0a59cd200bcd3431cd3b19cd49abcd5fbacd71a1cd8862cd9db4cda288cdb8a5cdbbcccdcd8bcdd893cdecefcdf72ace00010008ce000111d0ce000125dbce00013a2dce00014c27ce00015b98ce000172c7ce00017a54ce0001847bce00019b87ce0001a31dce0001b696ce0001c5ccce0001c904ce0001cdccce0001d5a1ce0001eb47ce0001ef61ce0001fbc0ce0001ff7ace00020ad5ce00021cb1ce00023275ce00024198
\.


--
-- Data for Name: flags; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.flags (id, entry, kind, evidence, dismissed) FROM stdin;
2	3	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f
3	4	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f
5	7	no_times	{"moves": 2, "message": "the replay does not say when its moves were made"}	f
1	2	copy	{"earlier": 1, "shared": 33, "moves": 33, "earlier_moves": 33, "overlap": 1.0, "message": "33 of its 33 moves do the same as moves of entry 1, which has 33"}	t
6	8	no_times	{"moves": 3, "message": "the replay does not say when its moves were made"}	f
\.


--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.players (id, name, name_key, user_id, token_hash, joined_at) FROM stdin;
1	ada	ada	\N	\\xd856157afed6a67c449ae71a7e7f555d3e29db16388417dba5ea8fe3f8f78472	1773144000
2	Zoë 小林	zoë 小林	\N	\\xd6f76a3791b096ff89e3d2bc8d50fa700d5a814592cd65dc98f906dc22066e06	1773144000
3	cheat	cheat	\N	\\x9140be2561642a88f1e17438e067e7ca8e8ef7092ea344ef0dbedc248ab062e0	1773144000
5	Offline	offline	u-1	\N	1773144379.6540003
\.


--
-- Data for Name: puzzles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.puzzles (board, definition, start, closes_at, closed, par) FROM stdin;
wipeout/2026-03-10	{"game": "wipeout", "rules": 1, "seed": 6449194101933500, "move_limit": 100}	ts bs rc yc rc [os]/ys tc ys [bc] bc ts/bc [gc] gs os tc bc/gc yc [yc] gs os oc/[rc] bc gs gs yc os/rs rs os tc [ts] rs	1773190800	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf0016e982038885bcaa6d6f76655f6c696d697464a56d6f766573dc0029140014070e0e04080b1614130d0202050611010d1205110e02080d0e11021305010f0a0c1605161614a573636f7265ce000186db
snake/2026-03-11	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773277200	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
wipeout/2026-03-11	{"game": "wipeout", "rules": 1, "seed": 4181496279157769, "move_limit": 100}	[ts] ys gc rs ts tc/ts bs [gs] os oc rs/ys [bs] gs gc gs bc/tc ts bs ys [rs] os/bs gs yc [yc] os ys/bs rc rc os rc [oc]	1773277200	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf000edb0c78594c09aa6d6f76655f6c696d697464a56d6f766573dc002a09100c0b0c0401170c17090310130b141209021414090612061717100f020713100e010b06170105020fa573636f7265ce000186da
snake/2026-03-10	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773190800	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
\.


--
-- Data for Name: quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.quotas (account, used) FROM stdin;
2026-03-11/bytes/1	258
2026-03-11/tickets/2	2
2026-03-11/bytes/2	316
2026-03-11/tickets/1	2
\.


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settings (name, value) FROM stdin;
secret	f3b74a2e87097879d402a524a188bcf6d5a9858ec46fa5f007d65e707435a6df
index	1
screener	65b7f8b18ba16ce8 1798182449.2401352
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.standings (player, board, score, entry) FROM stdin;
1	wipeout/2026-03-10	3393	1
1	wipeout/all-time	3393	1
2	snake/2026-03-10	49	3
2	snake/all-time	49	3
1	snake/2026-03-10	49	4
5	snake/2026-03-10	14	7
5	snake/all-time	14	7
1	snake/all-time	70	8
1	snake/2026-03-11	21	8
2	wipeout/2026-03-11	3393	9
2	wipeout/all-time	3393	9
\.


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tallies (board, level, band, players) FROM stdin;
snake/2026-03-10	0	49	2
snake/2026-03-10	0	14	1
snake/all-time	0	14	1
wipeout/2026-03-10	1	6	0
wipeout/all-time	1	6	0
wipeout/2026-03-10	0	3393	1
wipeout/2026-03-10	1	3	1
wipeout/2026-03-10	2	0	1
snake/2026-03-10	1	0	3
snake/2026-03-10	2	0	3
snake/all-time	1	0	3
snake/all-time	2	0	3
snake/all-time	0	49	1
snake/all-time	0	70	1
snake/2026-03-11	0	21	1
snake/2026-03-11	1	0	1
snake/2026-03-11	2	0	1
wipeout/2026-03-11	0	3393	1
wipeout/2026-03-11	1	3	1
wipeout/2026-03-11	2	0	1
wipeout/all-time	0	3393	2
wipeout/all-time	1	3	2
wipeout/all-time	2	0	2
\.


--
-- Data for Name: tickets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tickets (code, player, board, issued_at) FROM stdin;
019cd79e4600305766c9281f8f9bad07d011	1	wipeout/2026-03-10	1773144000
019cd79e4600a389e18c52363c5c74dc400a	1	wipeout/2026-03-10	1773144000
019cd7a02eeb1154ba29623ada54e78e6e37	3	wipeout/2026-03-10	1773144125.163
019cd7a217d64f2ea647b7be9c794a70d1e0	2	snake/2026-03-10	1773144250.3260002
019cd7a217d6ba30251c58d188680b4c5d2f	1	snake/2026-03-10	1773144250.3260002
019cd7a217d61ea075f00ab9336d4f92953e	2	wipeout/2026-03-10	1773144250.3260002
019cdcc4a20069c08ad8acf8fee4bd13c9cf	1	snake/2026-03-11	1773230400
019cdcc4a200750115e3f35c1cfcc9c9b43f	2	wipeout/2026-03-11	1773230400
019cdcc4a200b0e53f711a1293d76adb0bf9	2	wipeout/2026-03-11	1773230400
019cdcc6e3987b8cae038493263ba0c32876	1	snake/2026-03-11	1773230547.864
\.


--
-- Name: actions actions_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_key PRIMARY KEY (id);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: backlog backlog_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.backlog
    ADD CONSTRAINT backlog_key PRIMARY KEY (entry);


--
-- Name: bans bans_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_key PRIMARY KEY (player);


--
-- Name: copy_keys copy_keys_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.copy_keys
    ADD CONSTRAINT copy_keys_key PRIMARY KEY (hash, entry);


--
-- Name: counters counters_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.counters
    ADD CONSTRAINT counters_key PRIMARY KEY (name);


--
-- Name: entries entries_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_key PRIMARY KEY (id);


--
-- Name: entries entries_unique_attempt; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_unique_attempt UNIQUE (attempt);


--
-- Name: flags flags_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.flags
    ADD CONSTRAINT flags_key PRIMARY KEY (id);


--
-- Name: flags flags_unique_entry; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.flags
    ADD CONSTRAINT flags_unique_entry UNIQUE (entry, kind);


--
-- Name: players players_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_key PRIMARY KEY (id);


--
-- Name: players players_unique_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_unique_name_key UNIQUE (name_key);


--
-- Name: players players_unique_user_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_unique_user_id UNIQUE (user_id);


--
-- Name: puzzles puzzles_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT puzzles_key PRIMARY KEY (board);


--
-- Name: quotas quotas_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quotas
    ADD CONSTRAINT quotas_key PRIMARY KEY (account);


--
-- Name: settings settings_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_key PRIMARY KEY (name);


--
-- Name: standings standings_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_key PRIMARY KEY (player, board);


--
-- Name: tallies tallies_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_key PRIMARY KEY (board, level, band);


--
-- Name: tickets tickets_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_key PRIMARY KEY (code);


--
-- Name: actions_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX actions_by_player ON public.actions USING btree (player);


--
-- Name: bans_by_user_hash; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX bans_by_user_hash ON public.bans USING btree (user_hash);


--
-- Name: copy_keys_by_entry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX copy_keys_by_entry ON public.copy_keys USING btree (entry);


--
-- Name: entries_by_board; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_board ON public.entries USING btree (board, id);


--
-- Name: entries_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_player ON public.entries USING btree (player);


--
-- Name: ranking; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ranking ON public.standings USING btree (board, score DESC, entry) WHERE (player <> 0);


--
-- Name: tickets_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tickets_by_player ON public.tickets USING btree (player);


--
-- Name: entries entries_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_to_players FOREIGN KEY (player) REFERENCES public.players(id);


--
-- Name: flags flags_to_entries; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.flags
    ADD CONSTRAINT flags_to_entries FOREIGN KEY (entry) REFERENCES public.entries(id);


--
-- Name: tickets tickets_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_to_players FOREIGN KEY (player) REFERENCES public.players(id);


--
-- PostgreSQL database dump complete
--


