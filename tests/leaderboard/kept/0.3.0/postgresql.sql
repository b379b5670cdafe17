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
    user_hash text COLLATE pg_catalog."C",
    name_hash text COLLATE pg_catalog."C"
);


--
-- Name: cases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.cases (
    line text NOT NULL COLLATE pg_catalog."C",
    player bigint NOT NULL,
    weight double precision NOT NULL,
    others text NOT NULL
);


--
-- Name: codes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.codes (
    hash text NOT NULL COLLATE pg_catalog."C",
    player bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    expires_at double precision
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
-- Name: daily_counts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.daily_counts (
    day integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL
);


--
-- Name: early_entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.early_entries (
    entry bigint NOT NULL,
    opens_at double precision NOT NULL
);


--
-- Name: entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entries (
    id bigint NOT NULL,
    player bigint NOT NULL,
    round text NOT NULL COLLATE pg_catalog."C",
    attempt text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL,
    score bigint NOT NULL,
    arrived_at double precision NOT NULL,
    offline boolean NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL,
    moves integer
);


--
-- Name: erased_users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erased_users (
    user_hash text NOT NULL COLLATE pg_catalog."C",
    player bigint NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    id bigint NOT NULL,
    at double precision NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    player bigint,
    entry bigint,
    ranking text COLLATE pg_catalog."C",
    score bigint,
    moves integer,
    state text COLLATE pg_catalog."C",
    winners text
);


--
-- Name: flags; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.flags (
    id bigint NOT NULL,
    entry bigint NOT NULL,
    player bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    evidence text NOT NULL,
    dismissed boolean NOT NULL,
    source bigint,
    line text COLLATE pg_catalog."C",
    in_large_group boolean DEFAULT false NOT NULL
);


--
-- Name: guests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.guests (
    number bigint NOT NULL,
    player bigint NOT NULL,
    joined_at double precision NOT NULL
);


--
-- Name: holds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.holds (
    flag bigint NOT NULL,
    player bigint NOT NULL,
    round text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: last_played; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.last_played (
    player bigint NOT NULL,
    day integer NOT NULL
);


--
-- Name: moderators; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.moderators (
    name_key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    key_hash text NOT NULL COLLATE pg_catalog."C",
    issued_at double precision NOT NULL
);


--
-- Name: players; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.players (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    joined_at double precision NOT NULL
);


--
-- Name: quotas; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.quotas (
    account text NOT NULL COLLATE pg_catalog."C",
    used bigint NOT NULL
);


--
-- Name: refused_games; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.refused_games (
    id bigint NOT NULL,
    player bigint NOT NULL,
    at double precision NOT NULL,
    round text COLLATE pg_catalog."C",
    code text NOT NULL COLLATE pg_catalog."C",
    message text NOT NULL,
    move integer,
    size integer NOT NULL,
    data bytea
);


--
-- Name: reports; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.reports (
    id bigint NOT NULL,
    reporter bigint NOT NULL,
    player bigint NOT NULL,
    entry bigint,
    round text COLLATE pg_catalog."C",
    reason text NOT NULL,
    at double precision NOT NULL,
    closed boolean NOT NULL
);


--
-- Name: rounds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.rounds (
    id text NOT NULL COLLATE pg_catalog."C",
    title text NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    day text COLLATE pg_catalog."C",
    puzzle text NOT NULL,
    start text NOT NULL,
    opens_at double precision NOT NULL,
    closes_at double precision,
    attempts integer,
    time_limit integer,
    hold_top integer,
    fixed boolean NOT NULL,
    closed boolean NOT NULL,
    par bytea,
    tie_break text COLLATE pg_catalog."C",
    final boolean DEFAULT false NOT NULL
);


--
-- Name: series; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.series (
    id text NOT NULL COLLATE pg_catalog."C",
    title text NOT NULL,
    game text COLLATE pg_catalog."C",
    first_day text COLLATE pg_catalog."C",
    last_day text COLLATE pg_catalog."C",
    version bigint NOT NULL,
    counted_to bigint,
    removed boolean NOT NULL,
    scale text DEFAULT 'score'::text NOT NULL COLLATE pg_catalog."C",
    scale_is_set boolean DEFAULT false NOT NULL,
    best integer,
    final boolean DEFAULT false NOT NULL
);


--
-- Name: series_rounds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.series_rounds (
    round text NOT NULL COLLATE pg_catalog."C",
    series text NOT NULL COLLATE pg_catalog."C",
    place integer NOT NULL
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    id bigint NOT NULL,
    player bigint NOT NULL,
    token_hash text NOT NULL COLLATE pg_catalog."C",
    started_at double precision NOT NULL,
    via text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);


--
-- Name: solver_points; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.solver_points (
    entry bigint NOT NULL,
    points double precision NOT NULL
);


--
-- Name: spent_attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.spent_attempts (
    player bigint NOT NULL,
    round text NOT NULL COLLATE pg_catalog."C",
    used integer NOT NULL,
    first_issued_at double precision,
    ticket_entries text
);


--
-- Name: stale_cases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.stale_cases (
    id bigint NOT NULL,
    player bigint,
    round text COLLATE pg_catalog."C"
);


--
-- Name: standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.standings (
    player bigint NOT NULL,
    ranking text NOT NULL COLLATE pg_catalog."C",
    score bigint NOT NULL,
    entry bigint NOT NULL,
    penalty integer DEFAULT 0 NOT NULL,
    moves integer
);


--
-- Name: suspects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.suspects (
    player bigint NOT NULL,
    line text NOT NULL COLLATE pg_catalog."C",
    weight double precision NOT NULL,
    round text COLLATE pg_catalog."C",
    rank bigint,
    score bigint,
    penalty integer,
    signals text NOT NULL,
    flags integer NOT NULL,
    reports integer NOT NULL
);


--
-- Name: tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tallies (
    ranking text NOT NULL COLLATE pg_catalog."C",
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
    round text NOT NULL COLLATE pg_catalog."C",
    issued_at double precision NOT NULL
);


--
-- Data for Name: actions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.actions (id, at, moderator, verb, subject, player, reason) FROM stdin;
1	1773144000	operator	schedule	snake/2026-03-10	\N	set through the operator's route
2	1798714131.1877108	mo	dismiss	flag 1	3	a test
3	1798714131.2241607	mo	hide	entry 5	2	a test
4	1798714131.2575831	mo	ban	player 3	3	a test
5	1773144379.6540003	player	erase	player 4	4	their own request
6	1773230400	operator	schedule	snake/2026-03-11	\N	set through the operator's route
7	1773230400	operator	define	round heat	\N	set through the operator's route
8	1773230400	operator	define	round final	\N	set through the operator's route
9	1773230400	operator	define	round encore	\N	set through the operator's route
10	1773230400	operator	define	round secret	\N	set through the operator's route
11	1773230400	operator	define	series cup	\N	set through the operator's route
12	1773230400	operator	define	series march	\N	set through the operator's route
13	1773230400	operator	define	days of wipeout	\N	set through the operator's route
14	1773230400	player	erase	player 6	6	their own request
15	1798714131.881659	root	issue-key	moderator mo	\N	a test
16	1773230607.864	operator	define	the site	\N	set through the operator's route
17	1773230607.864	operator	define	round sprint	\N	set through the operator's route
18	1773230607.864	operator	define	series sprints	\N	set through the operator's route
19	1773230607.864	operator	define	round sprint	\N	set through the operator's route
\.


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0006
\.


--
-- Data for Name: backlog; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.backlog (entry) FROM stdin;
\.


--
-- Data for Name: bans; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bans (player, user_hash, name_hash) FROM stdin;
3	\N	1aca208a37fa62746391591c8106e0decc57b5e5c748608c45c33771535dcbc0
\.


--
-- Data for Name: cases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.cases (line, player, weight, others) FROM stdin;
1 snake-2026-03-10	1	3.5	[]
2 snake-2026-03-10	2	2.5	[]
5 encore	5	0.5	[]
7 sprint	7	0.5	[]
\.


--
-- Data for Name: codes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.codes (hash, player, kind, expires_at) FROM stdin;
8cef107b851075a3271c95b57ca970b746fa8dae406e77a1bf7361f22195dee5	1	recovery	\N
13328e3ae23a72b3d71a04b7c6c625c8ef61efed9fff33c306841b6d11c3acc6	2	recovery	\N
ef1a12c686c4fef6a7cb283cee076916122ebcd13d213d5ca2c6a3928f61a511	3	recovery	\N
47420e0df2cfb23be06268e7a20d40f3880b1f692ce3314a2e12d20847fa518c	2	link	1773230760
678c7a9b742b76bb0fe262b32d6ee9411957c5e21d42a832ec12c5521820b681	7	recovery	\N
\.


--
-- Data for Name: copy_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.copy_keys (hash, entry, player) FROM stdin;
880479902141973883	1	1
1070689832907314160	1	1
1181517209591085947	1	1
1584659809449913924	1	1
1644147026138728881	1	1
2123490789374922816	1	1
2510899292711027000	1	1
3432602205473137904	1	1
4578147203607701251	1	1
5080660486127367321	1	1
5448352675200188011	1	1
5740928094130236072	1	1
6024062716491670542	1	1
6148270205171264453	1	1
6546811579927310020	1	1
6926553775446723017	1	1
8486271679287488405	1	1
8512590140930644073	1	1
880479902141973883	2	3
1070689832907314160	2	3
1181517209591085947	2	3
1584659809449913924	2	3
1644147026138728881	2	3
2123490789374922816	2	3
2510899292711027000	2	3
3432602205473137904	2	3
4578147203607701251	2	3
5080660486127367321	2	3
5448352675200188011	2	3
5740928094130236072	2	3
6024062716491670542	2	3
6148270205171264453	2	3
6546811579927310020	2	3
6926553775446723017	2	3
8486271679287488405	2	3
8512590140930644073	2	3
220858622325583570	5	2
1122384168747202910	5	2
3179713189330537824	5	2
3238883082195116570	5	2
3248092155216752127	5	2
4051670202659168664	5	2
4329442520738391466	5	2
4513596107366422727	5	2
4577211954167026710	5	2
5035655122038999327	5	2
5518340804488562356	5	2
6877189687539135242	5	2
7742438436605564741	5	2
8284331557547860379	5	2
8833654709783891801	5	2
9192544150646577460	5	2
128146101851209554	13	2
410731701949285760	13	2
442310997462580301	13	2
734460336596047570	13	2
1556989417965019222	13	2
1832757135357075516	13	2
2120382076989108042	13	2
2577500479624627883	13	2
3179837171547998440	13	2
3513311437870297825	13	2
4751474558830369847	13	2
4836012442210448704	13	2
5332491925409196013	13	2
5587205158383356021	13	2
5868258373332255748	13	2
6413763446916052830	13	2
8776222108743081961	13	2
9104842483515282291	13	2
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.counters (name, last) FROM stdin;
refused_games	1
reports	1
players	7
sessions	7
guests	1
series	3
entries	15
actions	19
flags	16
events	25
stale_cases	32
\.


--
-- Data for Name: daily_counts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.daily_counts (day, name, amount) FROM stdin;
20522	tickets	7
20522	scores	7
20522	players	5
20522	new_players	5
20523	refused/malformed	1
20523	tickets	10
20523	players	5
20523	new_players	2
20523	scores	8
\.


--
-- Data for Name: early_entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.early_entries (entry, opens_at) FROM stdin;
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (id, player, round, attempt, fingerprint, score, arrived_at, offline, state, data, moves) FROM stdin;
1	1	wipeout-2026-03-10	019cd79e46004640a086d1fbf581172d5cc3	9c258dd8265cadeb4177271f5958867f	3393	1773144125.163	f	ranked	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00004db909a348ffaa6d6f76655f6c696d697464a56d6f766573dc002804120208030f0e0f140c06030f000c0d1300160e08170712030a0000001411000c15060d17001007a573636f7265cd0d41a574696d6573dc0028cd0708cd1bfacd20bacd2b9fcd3220cd44b6cd55d4cd67accd768dcd8000cd85bccd9814cd9bb8cdaaedcdbb82cdd1aecdd47bcde577cdf0b8cdfac6ce0001106cce0001166dce00012351ce00012707ce00012a79ce00012e05ce00014214ce0001451bce00015409ce00015db3ce00016df0ce00017199ce00018537ce00018f0bce00019fcace0001b263ce0001c6d0ce0001d101ce0001deccce0001e8eb	40
2	3	wipeout-2026-03-10	019cd7a02eebd41513ba44cca3a33201088e	9c258dd8265cadeb4177271f5958867f	3393	1773144250.3260002	f	ranked	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00004db909a348ffaa6d6f76655f6c696d697464a56d6f766573dc002804120208030f0e0f140c06030f000c0d1300160e08170712030a0000001411000c15060d17001007a573636f7265cd0d41a574696d6573dc0028cd0708cd1bfacd20bacd2b9fcd3220cd44b6cd55d4cd67accd768dcd8000cd85bccd9814cd9bb8cdaaedcdbb82cdd1aecdd47bcde577cdf0b8cdfac6ce0001106cce0001166dce00012351ce00012707ce00012a79ce00012e05ce00014214ce0001451bce00015409ce00015db3ce00016df0ce00017199ce00018537ce00018f0bce00019fcace0001b263ce0001c6d0ce0001d101ce0001deccce0001e8eb	40
3	2	snake-2026-03-10	019cd7a217d6c436bb0510d93570a95ab12b	7b599d839194cfc00fcdb4019e09cf6c	49	1773144250.3260002	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	7
4	1	snake-2026-03-10	019cd7a217d61aa3c06c92879199f010b4cd	7b599d839194cfc00fcdb4019e09cf6c	49	1773144250.3260002	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	7
7	5	snake-2026-03-10	offline/5/snake-2026-03-10/4722936637a506f38a0a6c763535091f	4722936637a506f38a0a6c763535091f	14	1773144379.6540003	t	ranked	\\x7b22666f726d6174223a2022706c757269736e616b652d7265706c6179222c202276657273696f6e223a20312c202267616d65223a2022736e616b65222c202272756c6573223a20312c2022626f617264223a202272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070222c202263726f7373696e67223a2066616c73652c20226d6f766573223a205b5b302c20302c20312c20322c20332c20342c20352c20365d2c205b302c20372c20382c20392c2031302c2031312c2031322c2031335d5d2c202273636f7265223a2031347d	2
5	2	wipeout-2026-03-10	019cd7a217d6185b13cd3117204788bc6166	2d1cfb48eaf1547204c32e9a4b4eece5	10060	1773144379.6540003	f	hidden	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00004db909a348ffaa6d6f76655f6c696d697464a56d6f766573dc00280102020b0517150908130613011215050d140c17100b110e100801000b0e0a0c0d10051105070700a573636f7265cd274ca574696d6573dc0028cd048bcd0a35cd0fa8cd1df1cd2616cd32aecd3d76cd5395cd5d1bcd7341cd7721cd8c76cd9443cda4c7cdbbf1cdcb44cdde4acdecedce00010112ce0001120ace000124d6ce00013027ce00013409ce000137a5ce00014607ce000157a3ce0001648fce00017374ce000183bece0001974cce00019f4bce0001b3f6ce0001bc5fce0001c6a9ce0001d0c6ce0001d445ce0001dca8ce0001e9cbce0001f215ce0001f930	40
8	1	snake-2026-03-11	019cdcc4a200eb71bc8d1b63af6e246fe7fb	4320eb1d1b38a10604d8a181dfd7ecfe	21	1773230400	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739398000001020304050698000708090a0b0c0d98000e0f1011121314a573636f726515	3
9	1	heat	019cdcc4a2003226732b21e64ca28ea58ee8	4722936637a506f38a0a6c763535091f	14	1773230400	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739298000001020304050698000708090a0b0c0da573636f72650e	2
10	2	heat	019cdcc4a20093fcc88055833438f3cb2579	4320eb1d1b38a10604d8a181dfd7ecfe	21	1773230400	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739398000001020304050698000708090a0b0c0d98000e0f1011121314a573636f726515	3
11	5	encore	offline/5/encore/7b599d839194cfc00fcdb4019e09cf6c	7b599d839194cfc00fcdb4019e09cf6c	49	1773230400	t	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	7
13	2	wipeout-2026-03-11	019cdcc58c604c85b8a3a79d1254d4d71892	70f26b5eb1d4cdc7814313e8f06a7d52	3353	1773230607.864	f	ranked	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00000072a2e72afdaa6d6f76655f6c696d69743ca56d6f766573dc0028071211040b130f14120213000f08110706160f11110f0c1404071404100c17001502051201090008a573636f7265cd0d19a574696d6573dc0028cd0a59cd200bcd3431cd3b19cd49abcd5fbacd71a1cd8862cd9db4cda288cdb8a5cdbbcccdcd8bcdd893cdecefcdf72ace00010008ce000111d0ce000125dbce00013a2dce00014c27ce00015b98ce000172c7ce00017a54ce0001847bce00019b87ce0001a31dce0001b696ce0001c5ccce0001c904ce0001cdccce0001d5a1ce0001eb47ce0001ef61ce0001fbc0ce0001ff7ace00020ad5ce00021cb1ce00023275ce00024198	40
14	1	sprint	019cdcc7cdf8dcd3d71df4175c88476893f0	76d1f71e41c2a861020483857e5380e2	6	1773230607.864	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739294000001029400070809a573636f726506	2
15	7	sprint	019cdcc7cdf8ec3acb63ba71a9d78c0d196f	daa4d2b6917181b9a7be4e10732aeeb3	6	1773230607.864	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f766573919700000102030405a573636f726506	1
\.


--
-- Data for Name: erased_users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erased_users (user_hash, player) FROM stdin;
b43804707c35b65beb1c36ffc0307d7bc847f5d931efe941c5878662ce7de2ae	6
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, at, type, player, entry, ranking, score, moves, state, winners) FROM stdin;
1	1773144125.163	score.accepted	1	1	wipeout-2026-03-10	3393	40	\N	\N
2	1773144250.3260002	score.accepted	3	2	wipeout-2026-03-10	3393	40	\N	\N
3	1773144250.3260002	score.accepted	2	3	snake-2026-03-10	49	7	\N	\N
4	1773144250.3260002	score.accepted	1	4	snake-2026-03-10	49	7	\N	\N
5	1773144379.6540003	score.accepted	2	5	wipeout-2026-03-10	10060	40	\N	\N
6	1773144379.6540003	score.accepted	4	6	snake-2026-03-10	7	1	\N	\N
7	1773144379.6540003	score.accepted	5	7	snake-2026-03-10	14	2	\N	\N
8	1798714131.232077	entry.changed	2	5	wipeout-2026-03-10	10060	\N	hidden	\N
9	1798714131.268753	player.banned	3	\N	\N	\N	\N	\N	\N
10	1773144379.6540003	player.erased	4	\N	\N	\N	\N	\N	\N
11	1773230400	score.accepted	1	8	snake-2026-03-11	21	3	\N	\N
12	1773230400	score.accepted	1	9	heat	14	2	\N	\N
13	1773230400	score.accepted	2	10	heat	21	3	\N	\N
14	1773230400	score.accepted	5	11	encore	49	7	\N	\N
15	1773230400	round.final	\N	\N	snake-2026-03-10	\N	\N	\N	[[1, 2, 49, 3, 7], [1, 1, 49, 4, 7], [3, 5, 14, 7, 2]]
16	1773230400	round.final	\N	\N	wipeout-2026-03-10	\N	\N	\N	[[1, 1, 3393, 1, 40]]
17	1773230400	score.accepted	6	12	final	49	7	\N	\N
18	1798714131.7604525	entry.changed	6	12	final	49	\N	held	\N
19	1773230400	player.erased	6	\N	\N	\N	\N	\N	\N
20	1773230460	round.final	\N	\N	heat	\N	\N	\N	[[1, 2, 21, 10, 3], [2, 1, 14, 9, 2]]
21	1773230607.864	score.accepted	2	13	wipeout-2026-03-11	3353	40	\N	\N
22	1773230607.864	score.accepted	1	14	sprint	6	2	\N	\N
23	1773230607.864	score.accepted	7	15	sprint	6	1	\N	\N
24	1773230607.864	round.final	\N	\N	sprint	\N	\N	\N	[[1, 7, 6, 15, 1], [2, 1, 6, 14, 2]]
25	1773230607.864	series.final	\N	\N	sprints	\N	\N	\N	[[1, 1, 12245, null, null], [1, 7, 12245, null, null]]
\.


--
-- Data for Name: flags; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.flags (id, entry, player, kind, evidence, dismissed, source, line, in_large_group) FROM stdin;
2	3	2	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
3	3	2	too_soon	{"seconds_a_move": 0.0, "seconds": 0.0, "moves": 7, "limit_seconds": 0.5, "message": "a score of 49 in 7 moves arrived 0 s after the player first fetched the round"}	f	\N	\N	f
4	4	1	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
5	4	1	too_soon	{"seconds_a_move": 0.0, "seconds": 0.0, "moves": 7, "limit_seconds": 0.5, "message": "a score of 49 in 7 moves arrived 0 s after the player first fetched the round"}	f	\N	\N	f
7	7	5	no_times	{"moves": 2, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
1	2	3	copy	{"entry": 2, "player": 3, "earlier": 1, "earlier_player": 1, "shared": 31, "moves": 31, "earlier_moves": 31, "overlap": 1.0, "bits": 326.0, "suspect_moves": [1, 2, 4, 8, 9, 10, 11, 12, 14, 17, 18, 19, 21, 22, 23, 24, 25, 26, 27, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40], "same_times": true, "threshold": 25.0, "message": "it has the moves of entry 1 and the same times, to the millisecond"}	t	1	1 wipeout-2026-03-10	f
8	8	1	no_times	{"moves": 3, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
9	9	1	no_times	{"moves": 2, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
10	10	2	no_times	{"moves": 3, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
11	11	5	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
12	12	6	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
13	12	6	too_soon	{"seconds_a_move": 0.0, "seconds": 0.0, "moves": 7, "limit_seconds": 0.5, "message": "a score of 49 in 7 moves arrived 0 s after the player first fetched the round"}	f	\N	\N	f
14	12	6	solver_like	{"message": "odd"}	f	\N	\N	f
15	14	1	no_times	{"moves": 2, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
16	15	7	no_times	{"moves": 1, "message": "the replay does not say when its moves were made"}	f	\N	\N	f
\.


--
-- Data for Name: guests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.guests (number, player, joined_at) FROM stdin;
1	7	1773230607.864
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (flag, player, round) FROM stdin;
14	6	final
\.


--
-- Data for Name: last_played; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.last_played (player, day) FROM stdin;
3	20522
1	20523
2	20523
5	20523
7	20523
\.


--
-- Data for Name: moderators; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.moderators (name_key, name, key_hash, issued_at) FROM stdin;
mo	mo	da283c0219ba4072b5fcc2ff763359f8c9a8150d65d44e6f9ef6dc1b0ebfe8ec	1798714131.881659
\.


--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.players (id, name, name_key, user_id, joined_at) FROM stdin;
1	ada	ada	\N	1773144000
2	Zoë 小林	zoë 小林	\N	1773144000
3	cheat	cheat	\N	1773144000
5	Offline	offline	u-1	1773144379.6540003
7	Player 7	player 7	\N	1773230607.864
\.


--
-- Data for Name: quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.quotas (account, used) FROM stdin;
2026-03-11/tickets/6	1
2026-03-11/bytes/6	294
2026-03-11/reports/2	1
2026-03-11/tickets/2	3
2026-03-11/bytes/2	574
2026-03-11/signups/f14d935059bdac1c7aab0842993895172305bd7f0a9a72e47025614a7fa03451	1
2026-03-11/tickets/1	5
2026-03-11/bytes/1	748
2026-03-11/tickets/7	1
2026-03-11/bytes/7	239
\.


--
-- Data for Name: refused_games; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.refused_games (id, player, at, round, code, message, move, size, data) FROM stdin;
1	2	1773230400	\N	malformed	the replay is neither msgpack nor JSON: it begins with "no replay"	\N	331	\\x6e6f207265706c6179
\.


--
-- Data for Name: reports; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.reports (id, reporter, player, entry, round, reason, at, closed) FROM stdin;
1	2	1	1	wipeout-2026-03-10	too good to be true	1773230400	f
\.


--
-- Data for Name: rounds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.rounds (id, title, game, day, puzzle, start, opens_at, closes_at, attempts, time_limit, hold_top, fixed, closed, par, tie_break, final) FROM stdin;
snake-2026-03-11	PluriSnake, 2026-03-11	snake	2026-03-11	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773187200	1773277200	\N	\N	\N	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	moves	f
encore	encore	snake	\N	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773273600	\N	\N	\N	\N	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	\N	f
wipeout-2026-03-11	Tile Wipeout, 2026-03-11	wipeout	2026-03-11	{"game": "wipeout", "rules": 1, "seed": 492359330557, "move_limit": 60}	bc os oc [gc] ts rc/yc gc [rs] yc bc bs/tc [tc] gc os rs rs/ys gc gs gs [os] ts/tc rs rc ts bs [ys]/[bs] ys os os bs ys	1773187200	1773277200	3	\N	\N	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00000072a2e72afdaa6d6f76655f6c696d69743ca56d6f766573dc002a100512150105160b0b1012160b0d070e03030e0310080f070f0d0316061004120b12041701070f070e17a573636f7265ce000186b2	\N	f
secret	secret	wipeout	\N	{"game": "wipeout", "rules": 1, "seed": 95628657973409, "move_limit": 100}	[bs] bs bc oc bs oc/ys ts [os] gs rs bs/bs tc gc os tc [rc]/gc gc ys ys [ys] ys/os [tc] rc tc rs ys/rc ts gs [gs] oc rs	1773273600	\N	\N	\N	\N	f	f	\N	\N	f
sprint	sprint	snake	\N	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773230607	1773230607	\N	\N	\N	t	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	moves	t
snake-2026-03-10	PluriSnake, 2026-03-10	snake	2026-03-10	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773100800	1773190800	\N	\N	\N	t	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	moves	t
wipeout-2026-03-10	Tile Wipeout, 2026-03-10	wipeout	2026-03-10	{"game": "wipeout", "rules": 1, "seed": 85457125984511, "move_limit": 100}	yc [oc] ts bc os ts/os tc tc bc gs [rc]/[ts] yc gs rs gs yc/rc bc [gs] os ts rs/ys ys bs rs [ys] oc/bs gc oc [bs] rs gc	1773100800	1773190800	\N	\N	\N	t	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00004db909a348ffaa6d6f76655f6c696d697464a56d6f766573dc002a1100040b170417081208120c0e02021111120111090e070e111301150b16080d05080d02020b0e041517a573636f7265ce000186da	\N	t
final	final	snake	\N	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773230400	\N	1	86400	3	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	\N	f
heat	The heat	snake	\N	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773230400	1773230460	\N	\N	\N	t	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531	\N	t
wipeout-2026-03-12	Tile Wipeout, 2026-03-12	wipeout	2026-03-12	{"game": "wipeout", "rules": 1, "seed": 99542636567525, "move_limit": 60}	bs rs yc [bs] gc rc/[yc] gs os ts tc tc/bs gs yc gc [gc] yc/yc [rc] yc rs bc gc/os rc bs oc oc [oc]/ts ts [tc] oc rs bs	1773273600	1773363600	3	\N	\N	f	f	\N	\N	f
\.


--
-- Data for Name: series; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.series (id, title, game, first_day, last_day, version, counted_to, removed, scale, scale_is_set, best, final) FROM stdin;
snake-all-time	PluriSnake, all time	snake	0001-01-01	9999-12-31	0	\N	f	score	f	\N	f
wipeout-all-time	Tile Wipeout, all time	wipeout	0001-01-01	9999-12-31	0	\N	f	score	f	\N	f
cup	The cup	\N	\N	\N	1	\N	f	score	f	\N	f
march	march	snake	2026-03-11	2026-03-31	2	\N	f	score	f	\N	f
sprints	sprints	\N	\N	\N	3	\N	f	percent	t	1	t
\.


--
-- Data for Name: series_rounds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.series_rounds (round, series, place) FROM stdin;
snake-2026-03-10	snake-all-time	0
wipeout-2026-03-10	wipeout-all-time	0
snake-2026-03-11	snake-all-time	0
heat	cup	0
final	cup	1
encore	cup	2
snake-2026-03-11	march	0
wipeout-2026-03-11	wipeout-all-time	0
sprint	sprints	0
wipeout-2026-03-12	wipeout-all-time	0
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (id, player, token_hash, started_at, via) FROM stdin;
1	1	031c5f18d3447e39548fc138ff7ab0cb8623c5abacc22e4bd2c05ead5d75de09	1773144000	signup
2	2	9f7752813a09cc665f73fb594923c283bd4cab97fbefca110c40381f224b1f28	1773144000	signup
3	3	0c380154f8698e7399c41782db78d299567f51f0909f2593d906c6ae91f40b2b	1773144000	signup
6	1	623a885aab97cdebb7d0b241a841eaa398b81e78c4e4ea64e50b8d094ecd759e	1773230460	link
7	7	2c6a75f790b7a8020d6bc434a62ab0824a5ee8999654ad56afcf6c634ccbe955	1773230607.864	signup
\.


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settings (name, value) FROM stdin;
secret	18588b31777a88908a86583846514381e7dcb6922825635de13e2d801b36c756
daily/snake	{"tie_break": "moves"}
index	3
daily/wipeout	{"puzzle": {"rules": 1, "move_limit": 60}, "attempts": 3, "time_limit": null, "tie_break": null, "hold_top": null}
refused games' bytes	331
site	{"title": "Ada's puzzles", "logo": null, "accent": "#0a7", "login_url": null}
daily-games	snake wipeout
screener	abf0d49ee9cd3101 1798714132.2390094
open cases	4
\.


--
-- Data for Name: solver_points; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.solver_points (entry, points) FROM stdin;
1	0
2	0
3	0
4	0
5	0
7	0
8	0
9	0
10	0
11	0
13	0
14	0
15	0
\.


--
-- Data for Name: spent_attempts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.spent_attempts (player, round, used, first_issued_at, ticket_entries) FROM stdin;
6	final	1	\N	\N
\.


--
-- Data for Name: stale_cases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.stale_cases (id, player, round) FROM stdin;
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.standings (player, ranking, score, entry, penalty, moves) FROM stdin;
1	wipeout-2026-03-10	3393	1	0	40
1	wipeout-all-time	3393	1	0	\N
2	snake-2026-03-10	49	3	8	7
2	snake-all-time	49	3	0	\N
1	snake-2026-03-10	49	4	8	7
5	snake-2026-03-10	14	7	3	2
5	snake-all-time	14	7	0	\N
1	snake-all-time	70	8	0	\N
1	snake-2026-03-11	21	8	4	3
1	march	21	8	0	\N
1	heat	14	9	0	2
1	cup	14	9	0	\N
2	heat	21	10	0	3
2	cup	21	10	0	\N
2	wipeout-2026-03-11	3353	13	0	40
2	wipeout-all-time	3353	13	0	\N
1	sprint	6	14	3	2
1	sprints	12245	14	0	\N
7	sprint	6	15	2	1
7	sprints	12245	15	0	\N
5	encore	49	11	0	7
5	cup	49	11	0	\N
\.


--
-- Data for Name: suspects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.suspects (player, line, weight, round, rank, score, penalty, signals, flags, reports) FROM stdin;
1	1 snake-2026-03-10	3.5	snake-2026-03-10	1	49	8	too_soon no_times	5	1
2	2 snake-2026-03-10	2.5	snake-2026-03-10	1	49	8	too_soon no_times	3	0
5	5 encore	0.5	encore	1	49	0	no_times	2	0
7	7 sprint	0.5	sprint	1	6	2	no_times	1	0
\.


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tallies (ranking, level, band, players) FROM stdin;
sprints	0	12245	2
sprints	1	11	2
sprints	2	0	2
encore	0	49	1
encore	1	0	1
encore	2	0	1
snake-2026-03-10	0	49	2
cup	0	49	1
cup	1	0	3
snake-2026-03-10	-1	102760456	2
cup	2	0	3
snake-2026-03-10	0	14	1
snake-2026-03-10	-1	29360131	1
snake-all-time	0	14	1
wipeout-2026-03-10	1	9	0
wipeout-all-time	1	9	0
wipeout-2026-03-10	0	3393	1
wipeout-2026-03-10	1	3	1
wipeout-2026-03-10	2	0	1
wipeout-all-time	0	3393	1
snake-2026-03-10	1	0	3
snake-2026-03-10	2	0	3
snake-all-time	1	0	3
snake-all-time	2	0	3
snake-all-time	0	70	1
snake-2026-03-11	0	21	1
snake-2026-03-11	1	0	1
snake-2026-03-11	2	0	1
snake-2026-03-11	-1	44040196	1
snake-all-time	0	49	1
march	0	21	1
march	1	0	1
march	2	0	1
heat	0	14	1
cup	0	14	1
heat	0	21	1
heat	1	0	2
heat	2	0	2
cup	0	21	1
final	1	0	0
final	2	0	0
wipeout-2026-03-11	0	3353	1
wipeout-2026-03-11	1	3	1
wipeout-2026-03-11	2	0	1
wipeout-all-time	0	3353	1
wipeout-all-time	1	3	2
wipeout-all-time	2	0	2
sprint	-1	12582915	1
sprint	0	6	2
sprint	1	0	2
sprint	2	0	2
sprint	-1	12582914	1
\.


--
-- Data for Name: tickets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tickets (code, player, round, issued_at) FROM stdin;
019cd79e4600f309d0860168cc31d7a2862d	1	wipeout-2026-03-10	1773144000
019cd79e46004640a086d1fbf581172d5cc3	1	wipeout-2026-03-10	1773144000
019cd7a02eebd41513ba44cca3a33201088e	3	wipeout-2026-03-10	1773144125.163
019cd7a217d6c436bb0510d93570a95ab12b	2	snake-2026-03-10	1773144250.3260002
019cd7a217d61aa3c06c92879199f010b4cd	1	snake-2026-03-10	1773144250.3260002
019cd7a217d6185b13cd3117204788bc6166	2	wipeout-2026-03-10	1773144250.3260002
019cdcc4a200eb71bc8d1b63af6e246fe7fb	1	snake-2026-03-11	1773230400
019cdcc4a2003226732b21e64ca28ea58ee8	1	heat	1773230400
019cdcc4a20093fcc88055833438f3cb2579	2	heat	1773230400
019cdcc58c606b1870bd86ad4b5a9029c195	1	final	1773230460
019cdcc58c602a55af6997ea4930203ab2cb	2	wipeout-2026-03-11	1773230460
019cdcc58c604c85b8a3a79d1254d4d71892	2	wipeout-2026-03-11	1773230460
019cdcc7cdf8e827296c2c21270da3f5bfb4	1	snake-2026-03-11	1773230607.864
019cdcc7cdf8dcd3d71df4175c88476893f0	1	sprint	1773230607.864
019cdcc7cdf8ec3acb63ba71a9d78c0d196f	7	sprint	1773230607.864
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
-- Name: cases cases_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.cases
    ADD CONSTRAINT cases_key PRIMARY KEY (line);


--
-- Name: codes codes_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_key PRIMARY KEY (hash);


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
-- Name: daily_counts daily_counts_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.daily_counts
    ADD CONSTRAINT daily_counts_key PRIMARY KEY (day, name);


--
-- Name: early_entries early_entries_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.early_entries
    ADD CONSTRAINT early_entries_key PRIMARY KEY (entry);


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
-- Name: erased_users erased_users_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.erased_users
    ADD CONSTRAINT erased_users_key PRIMARY KEY (user_hash);


--
-- Name: events events_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_key PRIMARY KEY (id);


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
-- Name: guests guests_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.guests
    ADD CONSTRAINT guests_key PRIMARY KEY (number);


--
-- Name: holds holds_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_key PRIMARY KEY (flag);


--
-- Name: last_played last_played_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.last_played
    ADD CONSTRAINT last_played_key PRIMARY KEY (player);


--
-- Name: moderators moderators_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.moderators
    ADD CONSTRAINT moderators_key PRIMARY KEY (name_key);


--
-- Name: moderators moderators_unique_key_hash; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.moderators
    ADD CONSTRAINT moderators_unique_key_hash UNIQUE (key_hash);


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
-- Name: quotas quotas_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quotas
    ADD CONSTRAINT quotas_key PRIMARY KEY (account);


--
-- Name: refused_games refused_games_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.refused_games
    ADD CONSTRAINT refused_games_key PRIMARY KEY (id);


--
-- Name: reports reports_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_key PRIMARY KEY (id);


--
-- Name: rounds rounds_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.rounds
    ADD CONSTRAINT rounds_key PRIMARY KEY (id);


--
-- Name: series series_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.series
    ADD CONSTRAINT series_key PRIMARY KEY (id);


--
-- Name: series_rounds series_rounds_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.series_rounds
    ADD CONSTRAINT series_rounds_key PRIMARY KEY (round, series);


--
-- Name: sessions sessions_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_key PRIMARY KEY (id);


--
-- Name: sessions sessions_unique_token_hash; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_unique_token_hash UNIQUE (token_hash);


--
-- Name: settings settings_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_key PRIMARY KEY (name);


--
-- Name: solver_points solver_points_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.solver_points
    ADD CONSTRAINT solver_points_key PRIMARY KEY (entry);


--
-- Name: spent_attempts spent_attempts_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spent_attempts
    ADD CONSTRAINT spent_attempts_key PRIMARY KEY (player, round);


--
-- Name: stale_cases stale_cases_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.stale_cases
    ADD CONSTRAINT stale_cases_key PRIMARY KEY (id);


--
-- Name: standings standings_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_key PRIMARY KEY (player, ranking);


--
-- Name: suspects suspects_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.suspects
    ADD CONSTRAINT suspects_key PRIMARY KEY (player);


--
-- Name: tallies tallies_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_key PRIMARY KEY (ranking, level, band);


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
-- Name: bans_by_name_hash; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX bans_by_name_hash ON public.bans USING btree (name_hash);


--
-- Name: bans_by_user_hash; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX bans_by_user_hash ON public.bans USING btree (user_hash);


--
-- Name: cases_in_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX cases_in_order ON public.cases USING btree (weight DESC, player);


--
-- Name: codes_by_expires_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX codes_by_expires_at ON public.codes USING btree (expires_at);


--
-- Name: codes_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX codes_by_player ON public.codes USING btree (player);


--
-- Name: copy_keys_by_entry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX copy_keys_by_entry ON public.copy_keys USING btree (entry);


--
-- Name: early_entries_by_opens_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX early_entries_by_opens_at ON public.early_entries USING btree (opens_at);


--
-- Name: entries_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_player ON public.entries USING btree (player, id);


--
-- Name: entries_by_round; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_round ON public.entries USING btree (round, id);


--
-- Name: flags_by_line; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX flags_by_line ON public.flags USING btree (line, player);


--
-- Name: flags_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX flags_by_player ON public.flags USING btree (player);


--
-- Name: flags_by_source; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX flags_by_source ON public.flags USING btree (source);


--
-- Name: holds_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX holds_by_player ON public.holds USING btree (player);


--
-- Name: refused_games_by_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX refused_games_by_at ON public.refused_games USING btree (at);


--
-- Name: refused_games_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX refused_games_by_player ON public.refused_games USING btree (player);


--
-- Name: refused_games_by_size; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX refused_games_by_size ON public.refused_games USING btree (size);


--
-- Name: reports_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_by_player ON public.reports USING btree (player);


--
-- Name: reports_by_reporter; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_by_reporter ON public.reports USING btree (reporter);


--
-- Name: rounds_awaiting_final; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX rounds_awaiting_final ON public.rounds USING btree (closes_at) WHERE (NOT final);


--
-- Name: rounds_by_opening; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX rounds_by_opening ON public.rounds USING btree (opens_at, id);


--
-- Name: series_rounds_by_series; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX series_rounds_by_series ON public.series_rounds USING btree (series);


--
-- Name: sessions_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sessions_by_player ON public.sessions USING btree (player);


--
-- Name: standings_in_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX standings_in_order ON public.standings USING btree (ranking, score DESC, penalty, entry) WHERE (penalty <> '-1'::integer);


--
-- Name: suspects_by_line; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX suspects_by_line ON public.suspects USING btree (line, weight DESC, player);


--
-- Name: tickets_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tickets_by_player ON public.tickets USING btree (player, round);


--
-- Name: codes codes_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_to_players FOREIGN KEY (player) REFERENCES public.players(id);


--
-- Name: entries entries_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_to_players FOREIGN KEY (player) REFERENCES public.players(id);


--
-- Name: last_played last_played_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.last_played
    ADD CONSTRAINT last_played_to_players FOREIGN KEY (player) REFERENCES public.players(id) ON DELETE CASCADE;


--
-- Name: refused_games refused_games_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.refused_games
    ADD CONSTRAINT refused_games_to_players FOREIGN KEY (player) REFERENCES public.players(id) ON DELETE CASCADE;


--
-- Name: reports reports_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_to_players FOREIGN KEY (reporter) REFERENCES public.players(id);


--
-- Name: sessions sessions_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_to_players FOREIGN KEY (player) REFERENCES public.players(id);


--
-- Name: tickets tickets_to_players; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tickets
    ADD CONSTRAINT tickets_to_players FOREIGN KEY (player) REFERENCES public.players(id);


--
-- PostgreSQL database dump complete
--


