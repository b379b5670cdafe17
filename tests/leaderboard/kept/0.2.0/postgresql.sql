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
    user_hash text COLLATE pg_catalog."C",
    name_hash text COLLATE pg_catalog."C"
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
    data bytea NOT NULL
);


--
-- Name: erased_users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erased_users (
    user_hash text NOT NULL COLLATE pg_catalog."C",
    player bigint NOT NULL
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
    source bigint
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
    par bytea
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
    removed boolean NOT NULL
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
-- Name: spent_attempts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.spent_attempts (
    player bigint NOT NULL,
    round text NOT NULL COLLATE pg_catalog."C",
    used integer NOT NULL
);


--
-- Name: standings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.standings (
    player bigint NOT NULL,
    ranking text NOT NULL COLLATE pg_catalog."C",
    score bigint NOT NULL,
    entry bigint NOT NULL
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
2	1798216055.394634	mo	dismiss	flag 1	3	a test
3	1798216055.505821	mo	hide	entry 5	2	a test
4	1798216055.669811	mo	ban	player 3	3	a test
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
15	1798216057.2083535	root	issue-key	moderator mo	\N	a test
\.


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0002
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
3	\N	1bdebd69473f5cac9376d5fef94044a0bcc0dff8d89724b15d1db4595ab846eb
\.


--
-- Data for Name: codes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.codes (hash, player, kind, expires_at) FROM stdin;
693a86f697c68099d142f6cf80bc47de62a21122aa044cae192ffa576c3277bd	1	recovery	\N
acfcdedf490c85cc1dc1e793170a554429339d0930c99a29dc125d6aba6ddf12	2	recovery	\N
e7cfa2f8987a75afb9a7aaab9378d92242875b7e1036432d8317e7a2fa96e6f8	3	recovery	\N
5ea4675493abbd24c7061e5a0d77fa4b45dcadea757950fffb77b3c04a922a42	2	link	1773230760
\.


--
-- Data for Name: copy_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.copy_keys (hash, entry, player) FROM stdin;
100472878334716766	1	1
1589228141367836241	1	1
2707969971383549171	1	1
4145043236144814621	1	1
4602722791889626106	1	1
4997155856083237818	1	1
5382064960661369782	1	1
6897684767997663665	1	1
7407691030831699980	1	1
7982600770856450243	1	1
9220558749905517449	1	1
100472878334716766	2	3
1589228141367836241	2	3
2707969971383549171	2	3
4145043236144814621	2	3
4602722791889626106	2	3
4997155856083237818	2	3
5382064960661369782	2	3
6897684767997663665	2	3
7407691030831699980	2	3
7982600770856450243	2	3
9220558749905517449	2	3
896220408724629992	5	2
2210235380933774744	5	2
2866107085256505098	5	2
5004880773059256147	5	2
6047867536623091606	5	2
6141402042220960633	5	2
7513064212723141943	5	2
7518855973719949079	5	2
7681899948288554193	5	2
278991152836633851	13	2
1889413597876007034	13	2
3043398328311986491	13	2
4466560524459831393	13	2
4749165145360696555	13	2
5630521149009617632	13	2
7473088219967909695	13	2
7729062599905890000	13	2
8137848105304626596	13	2
8495378005058933461	13	2
8631895084905651691	13	2
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.counters (name, last) FROM stdin;
series	2
players	6
flags	14
reports	1
sessions	6
actions	15
entries	13
\.


--
-- Data for Name: early_entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.early_entries (entry, opens_at) FROM stdin;
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (id, player, round, attempt, fingerprint, score, arrived_at, offline, state, data) FROM stdin;
1	1	wipeout-2026-03-10	019cd79e460055a31734886f332d16628e3e	9f2c967597c6f7a40ca26419aab8bf38	6727	1773144125.163	f	ranked	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00003adea2befd39aa6d6f76655f6c696d697464a56d6f766573dc002804120208030f0e0f140c06030f000c0d1300160e08170712030a0000001411000c15060d17001007a573636f7265cd1a47a574696d6573dc0028cd0708cd1bfacd20bacd2b9fcd3220cd44b6cd55d4cd67accd768dcd8000cd85bccd9814cd9bb8cdaaedcdbb82cdd1aecdd47bcde577cdf0b8cdfac6ce0001106cce0001166dce00012351ce00012707ce00012a79ce00012e05ce00014214ce0001451bce00015409ce00015db3ce00016df0ce00017199ce00018537ce00018f0bce00019fcace0001b263ce0001c6d0ce0001d101ce0001deccce0001e8eb
2	3	wipeout-2026-03-10	019cd7a02eeba93fbcc7b62739cca7641029	9f2c967597c6f7a40ca26419aab8bf38	6727	1773144250.3260002	f	ranked	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00003adea2befd39aa6d6f76655f6c696d697464a56d6f766573dc002804120208030f0e0f140c06030f000c0d1300160e08170712030a0000001411000c15060d17001007a573636f7265cd1a47a574696d6573dc0028cd0708cd1bfacd20bacd2b9fcd3220cd44b6cd55d4cd67accd768dcd8000cd85bccd9814cd9bb8cdaaedcdbb82cdd1aecdd47bcde577cdf0b8cdfac6ce0001106cce0001166dce00012351ce00012707ce00012a79ce00012e05ce00014214ce0001451bce00015409ce00015db3ce00016df0ce00017199ce00018537ce00018f0bce00019fcace0001b263ce0001c6d0ce0001d101ce0001deccce0001e8eb
3	2	snake-2026-03-10	019cd7a217d66ef130d769b29c6bccbe3c8a	7b599d839194cfc00fcdb4019e09cf6c	49	1773144250.3260002	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
4	1	snake-2026-03-10	019cd7a217d649261e85b2154ac69cdefc68	7b599d839194cfc00fcdb4019e09cf6c	49	1773144250.3260002	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
7	5	snake-2026-03-10	offline/5/snake-2026-03-10/4722936637a506f38a0a6c763535091f	4722936637a506f38a0a6c763535091f	14	1773144379.6540003	t	ranked	\\x7b22666f726d6174223a2022706c757269736e616b652d7265706c6179222c202276657273696f6e223a20312c202267616d65223a2022736e616b65222c202272756c6573223a20312c2022626f617264223a202272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070222c202263726f7373696e67223a2066616c73652c20226d6f766573223a205b5b302c20302c20312c20322c20332c20342c20352c20365d2c205b302c20372c20382c20392c2031302c2031312c2031322c2031335d5d2c202273636f7265223a2031347d
5	2	wipeout-2026-03-10	019cd7a217d6006be3775d00b76f05d4496a	bcf0e45c3e8946cb28aecf6cbd9048a1	3393	1773144379.6540003	f	hidden	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00003adea2befd39aa6d6f76655f6c696d697464a56d6f766573dc00280102020b0517150908130613011215050d140c17100b110e100801000b0e0a0c0d10051105070700a573636f7265cd0d41a574696d6573dc0028cd048bcd0a35cd0fa8cd1df1cd2616cd32aecd3d76cd5395cd5d1bcd7341cd7721cd8c76cd9443cda4c7cdbbf1cdcb44cdde4acdecedce00010112ce0001120ace000124d6ce00013027ce00013409ce000137a5ce00014607ce000157a3ce0001648fce00017374ce000183bece0001974cce00019f4bce0001b3f6ce0001bc5fce0001c6a9ce0001d0c6ce0001d445ce0001dca8ce0001e9cbce0001f215ce0001f930
8	1	snake-2026-03-11	019cdcc4a200a130654f18d0eb6df3ed79b4	4320eb1d1b38a10604d8a181dfd7ecfe	21	1773230400	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739398000001020304050698000708090a0b0c0d98000e0f1011121314a573636f726515
9	1	heat	019cdcc4a200b3fc881a60ae0b0e8d684431	4722936637a506f38a0a6c763535091f	14	1773230400	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739298000001020304050698000708090a0b0c0da573636f72650e
10	2	heat	019cdcc4a200def42c6c11c926285fc2f939	4320eb1d1b38a10604d8a181dfd7ecfe	21	1773230400	f	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739398000001020304050698000708090a0b0c0d98000e0f1011121314a573636f726515
11	5	encore	offline/5/encore/7b599d839194cfc00fcdb4019e09cf6c	7b599d839194cfc00fcdb4019e09cf6c	49	1773230400	t	ranked	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
13	2	wipeout-2026-03-11	019cdcc58c6002b1d366d180bb987851b1b2	aa889b5c1138c9178cce38892019834f	3353	1773230607.864	f	ranked	\\x89a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00001ddf53a3e386aa6d6f76655f6c696d69743ca56d6f766573dc0028071211040b130f14120213000f08110706160f11110f0c1404071404100c17001502051201090008a573636f7265cd0d19a574696d6573dc0028cd0a59cd200bcd3431cd3b19cd49abcd5fbacd71a1cd8862cd9db4cda288cdb8a5cdbbcccdcd8bcdd893cdecefcdf72ace00010008ce000111d0ce000125dbce00013a2dce00014c27ce00015b98ce000172c7ce00017a54ce0001847bce00019b87ce0001a31dce0001b696ce0001c5ccce0001c904ce0001cdccce0001d5a1ce0001eb47ce0001ef61ce0001fbc0ce0001ff7ace00020ad5ce00021cb1ce00023275ce00024198
\.


--
-- Data for Name: erased_users; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erased_users (user_hash, player) FROM stdin;
54197b5d3779ab4c9106ece14de17cfa0b4ed980a125c9d306226652fa44f852	6
\.


--
-- Data for Name: flags; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.flags (id, entry, player, kind, evidence, dismissed, source) FROM stdin;
2	3	2	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N
3	3	2	too_soon	{"seconds_a_move": 0.0, "limit_seconds": 1, "seconds": 0.0, "moves": 7, "message": "a score of 49 in 7 moves arrived 0 s after the player first fetched the round"}	f	\N
4	4	1	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N
5	4	1	too_soon	{"seconds_a_move": 0.0, "limit_seconds": 1, "seconds": 0.0, "moves": 7, "message": "a score of 49 in 7 moves arrived 0 s after the player first fetched the round"}	f	\N
7	7	5	no_times	{"moves": 2, "message": "the replay does not say when its moves were made"}	f	\N
1	2	3	copy	{"entry": 2, "player": 3, "earlier": 1, "earlier_player": 1, "shared": 31, "moves": 31, "earlier_moves": 31, "overlap": 1.0, "bits": 68.5, "threshold": 28, "suspect_moves": [1, 2, 4, 8, 9, 10, 11, 12, 14, 17, 18, 19, 21, 22, 23, 24, 25, 26, 27, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40], "message": "31 of its 31 moves do the same as moves of entry 1, which has 31 and arrived first; either may be the copy"}	t	1
8	8	1	no_times	{"moves": 3, "message": "the replay does not say when its moves were made"}	f	\N
9	9	1	no_times	{"moves": 2, "message": "the replay does not say when its moves were made"}	f	\N
10	10	2	no_times	{"moves": 3, "message": "the replay does not say when its moves were made"}	f	\N
11	11	5	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N
12	12	6	no_times	{"moves": 7, "message": "the replay does not say when its moves were made"}	f	\N
13	12	6	too_soon	{"seconds_a_move": 0.0, "limit_seconds": 1, "seconds": 0.0, "moves": 7, "message": "a score of 49 in 7 moves arrived 0 s after the player first fetched the round"}	f	\N
14	12	6	solver_like	{"message": "odd"}	f	\N
\.


--
-- Data for Name: holds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.holds (flag, player, round) FROM stdin;
14	6	final
\.


--
-- Data for Name: moderators; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.moderators (name_key, name, key_hash, issued_at) FROM stdin;
mo	mo	4984d7538924972ee6b5041c4d89401f05756962f45b75759f1153730fbc8228	1798216057.2083535
\.


--
-- Data for Name: players; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.players (id, name, name_key, user_id, joined_at) FROM stdin;
1	ada	ada	\N	1773144000
2	Zoë 小林	zoë 小林	\N	1773144000
3	cheat	cheat	\N	1773144000
5	Offline	offline	u-1	1773144379.6540003
\.


--
-- Data for Name: quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.quotas (account, used) FROM stdin;
2026-03-11/bytes/1	507
2026-03-11/tickets/6	1
2026-03-11/bytes/6	294
2026-03-11/reports/2	1
2026-03-11/tickets/2	3
2026-03-11/bytes/2	574
2026-03-11/tickets/1	4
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

COPY public.rounds (id, title, game, day, puzzle, start, opens_at, closes_at, attempts, time_limit, hold_top, fixed, closed, par) FROM stdin;
final	final	snake	\N	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773230400	\N	1	86400	3	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
heat	The heat	snake	\N	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773230400	1773230460	\N	\N	\N	t	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
encore	encore	snake	\N	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773273600	\N	\N	\N	\N	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
wipeout-2026-03-10	Tile Wipeout, 2026-03-10	wipeout	2026-03-10	{"game": "wipeout", "rules": 1, "seed": 64727887576377, "move_limit": 100}	os [gc] bs bs os gc/[rs] rc ys gc os ts/tc bs [bs] rc yc yc/rc tc rc bc rs [tc]/gc oc ys bs [oc] tc/ts gs gs [yc] yc oc	1773100800	1773190800	\N	\N	\N	t	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00003adea2befd39aa6d6f76655f6c696d697464a56d6f766573dc002b160c0a080c14140205140a10061602160200100512000d07011002100000100b16060808170916150f0813a573636f7265ce000186d9
secret	secret	wipeout	\N	{"game": "wipeout", "rules": 1, "seed": 51250759315935, "move_limit": 100}	ts [yc] gs rc ys gs/ys bc bs tc rc [rc]/[os] ts ys oc rc yc/rs bc oc [gs] os gs/bs gc [bs] ts gs rc/oc bs tc ys [tc] os	1773273600	\N	\N	\N	\N	f	f	\N
snake-2026-03-11	PluriSnake, 2026-03-11	snake	2026-03-11	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773187200	1773277200	\N	\N	\N	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
wipeout-2026-03-12	Tile Wipeout, 2026-03-12	wipeout	2026-03-12	{"game": "wipeout", "rules": 1, "seed": 98692991555658, "move_limit": 60}	yc yc tc [ts] yc rc/rs ts ts bc gs [oc]/oc [gc] rc tc yc bc/[yc] os bc gs bc ys/tc oc os gs [rc] os/gc bs [bs] rc gs rc	1773273600	1773363600	3	\N	\N	f	f	\N
wipeout-2026-03-11	Tile Wipeout, 2026-03-11	wipeout	2026-03-11	{"game": "wipeout", "rules": 1, "seed": 32845018162054, "move_limit": 60}	oc yc [gs] gs bc oc/[yc] bc gs oc ts rs/oc gc tc ys tc [rs]/rs [oc] gs tc os bc/rc gc bs [tc] rc bc/ts yc ys rs [bs] ys	1773187200	1773277200	3	\N	\N	t	f	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a7776970656f7574a572756c657301a473656564cf00001ddf53a3e386aa6d6f76655f6c696d69743ca56d6f766573dc002c0b1714050a0f050c0f040c170002131313090e070110150c05081013010f0a0d161006110d020f0909151711a573636f7265ce000186b0
snake-2026-03-10	PluriSnake, 2026-03-10	snake	2026-03-10	{"game": "snake", "rules": 1, "board": "rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp", "crossing": false}	rr rr rr rr rr rr rr/oo oo oo oo oo oo oo/yy yy yy yy yy yy yy/gg gg gg gg gg gg gg/tt tt tt tt tt tt tt/bb bb bb bb bb bb bb/pp pp pp pp pp pp pp	1773100800	1773190800	\N	\N	\N	t	t	\\x88a6666f726d6174b1706c757269736e616b652d7265706c6179a776657273696f6e01a467616d65a5736e616b65a572756c657301a5626f617264d99272722072722072722072722072722072722072722f6f6f206f6f206f6f206f6f206f6f206f6f206f6f2f79792079792079792079792079792079792079792f67672067672067672067672067672067672067672f74742074742074742074742074742074742074742f62622062622062622062622062622062622062622f7070207070207070207070207070207070207070a863726f7373696e67c2a56d6f7665739798000001020304050698000708090a0b0c0d98000e0f1011121314980015161718191a1b98001c1d1e1f20212298002324252627282998002a2b2c2d2e2f30a573636f726531
\.


--
-- Data for Name: series; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.series (id, title, game, first_day, last_day, version, counted_to, removed) FROM stdin;
snake-all-time	PluriSnake, all time	snake	0001-01-01	9999-12-31	0	\N	f
wipeout-all-time	Tile Wipeout, all time	wipeout	0001-01-01	9999-12-31	0	\N	f
cup	The cup	\N	\N	\N	1	\N	f
march	march	snake	2026-03-11	2026-03-31	2	\N	f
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
wipeout-2026-03-12	wipeout-all-time	0
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (id, player, token_hash, started_at, via) FROM stdin;
1	1	01e869832e0a86f660a5d4f8b9b9ea3596eb8c647251a1eaebf26dd42abeba93	1773144000	signup
2	2	f67c1f68c648a173b893af7e7cfc4b3cff57a3fb796e5842ae2ad4384b19ff54	1773144000	signup
3	3	7379059f3395c7caa770489caeb749bcbaaef4adb907cbf4a17c61eeabd64311	1773144000	signup
6	1	539a879afd9354b55ed8d22568e3764ad2f7944dba6419106d3bbb802718b416	1773230460	link
\.


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.settings (name, value) FROM stdin;
secret	91f0773e13dd021d118c4fd731dfce8defa8cb9b7431b132e886f6c0ea3bafbc
index	2
daily/wipeout	{"puzzle": {"rules": 1, "move_limit": 60}, "attempts": 3, "time_limit": null, "hold_top": null}
screener	3821dcfdfbaa4549 1798216057.6985402
\.


--
-- Data for Name: spent_attempts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.spent_attempts (player, round, used) FROM stdin;
6	final	1
\.


--
-- Data for Name: standings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.standings (player, ranking, score, entry) FROM stdin;
1	wipeout-2026-03-10	6727	1
1	wipeout-all-time	6727	1
2	snake-2026-03-10	49	3
2	snake-all-time	49	3
1	snake-2026-03-10	49	4
5	snake-2026-03-10	14	7
5	snake-all-time	14	7
1	snake-all-time	70	8
1	snake-2026-03-11	21	8
1	march	21	8
1	heat	14	9
1	cup	14	9
2	heat	21	10
2	cup	21	10
2	wipeout-2026-03-11	3353	13
2	wipeout-all-time	3353	13
5	encore	49	11
5	cup	49	11
\.


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tallies (ranking, level, band, players) FROM stdin;
snake-2026-03-10	0	49	2
snake-2026-03-10	0	14	1
snake-all-time	0	14	1
wipeout-2026-03-10	1	3	0
wipeout-2026-03-10	0	6727	1
wipeout-2026-03-10	1	6	1
wipeout-2026-03-10	2	0	1
wipeout-all-time	0	6727	1
wipeout-all-time	1	6	1
snake-2026-03-10	1	0	3
snake-2026-03-10	2	0	3
snake-all-time	1	0	3
snake-all-time	2	0	3
snake-all-time	0	70	1
snake-2026-03-11	0	21	1
snake-2026-03-11	1	0	1
snake-2026-03-11	2	0	1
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
wipeout-all-time	1	3	1
wipeout-all-time	2	0	2
encore	0	49	1
encore	1	0	1
encore	2	0	1
cup	0	49	1
cup	1	0	3
cup	2	0	3
\.


--
-- Data for Name: tickets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tickets (code, player, round, issued_at) FROM stdin;
019cd79e460035be86eba00e420e259a42a3	1	wipeout-2026-03-10	1773144000
019cd79e460055a31734886f332d16628e3e	1	wipeout-2026-03-10	1773144000
019cd7a02eeba93fbcc7b62739cca7641029	3	wipeout-2026-03-10	1773144125.163
019cd7a217d66ef130d769b29c6bccbe3c8a	2	snake-2026-03-10	1773144250.3260002
019cd7a217d649261e85b2154ac69cdefc68	1	snake-2026-03-10	1773144250.3260002
019cd7a217d6006be3775d00b76f05d4496a	2	wipeout-2026-03-10	1773144250.3260002
019cdcc4a200a130654f18d0eb6df3ed79b4	1	snake-2026-03-11	1773230400
019cdcc4a200b3fc881a60ae0b0e8d684431	1	heat	1773230400
019cdcc4a200def42c6c11c926285fc2f939	2	heat	1773230400
019cdcc58c6065ce1af8f9e57d17ec6baf71	1	final	1773230460
019cdcc58c6042ef8df68766ba2dd7be17c1	2	wipeout-2026-03-11	1773230460
019cdcc58c6002b1d366d180bb987851b1b2	2	wipeout-2026-03-11	1773230460
019cdcc7cdf856066665dfcd4f19cdc68f1e	1	snake-2026-03-11	1773230607.864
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
-- Name: holds holds_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_key PRIMARY KEY (flag);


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
-- Name: spent_attempts spent_attempts_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.spent_attempts
    ADD CONSTRAINT spent_attempts_key PRIMARY KEY (player, round);


--
-- Name: standings standings_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_key PRIMARY KEY (player, ranking);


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
-- Name: reports_by_player; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_by_player ON public.reports USING btree (player);


--
-- Name: reports_by_reporter; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX reports_by_reporter ON public.reports USING btree (reporter);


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

CREATE INDEX standings_in_order ON public.standings USING btree (ranking, score DESC, entry) WHERE (player <> 0);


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


