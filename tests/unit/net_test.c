/* Sessions over a simulated network. */
#include <string.h>

#include "harness.h"
#include "pda/debug.h"
#include "pda/snapshot.h"
#include "skirmish.h"

enum { TEN_MINUTES = 10 * 60 * 60, SAVE_ROOM = 65536 };

typedef struct Match {
    const pda_tables *tables;
    Wire wire;
    Skirmish *ends[WIRE_ENDS];
    bool frozen[WIRE_ENDS];
    bool idle;
    uint32_t players, compared[WIRE_ENDS], agreed, disagreed, failed;
} Match;

static Match *new_match(Test *test, uint32_t players) {
    Match *match = NEW_ARRAY(test->arena, Match, 1);
    match->tables = test_tables(test, test_read(test, "tests/net/skirmish.xml"));
    match->players = players;
    return match;
}

static Skirmish *add(Match *match, pda_role role, uint32_t address) {
    Skirmish *end = match->ends[address] =
        skirmish_new(match->tables, role, address, wire_transport(&match->wire, address));
    end->def.players = match->players;
    match->compared[address] = 0;
    return end;
}

static void drop(Match *match, uint32_t address) {
    skirmish_free(match->ends[address]);
    match->ends[address] = NULL;
    match->wire.sockets[address].session = NULL;
}

static void finish(Match *match) {
    CHECK_INT(match->disagreed, 0);
    CHECK_INT(match->failed, 0);
    for (uint32_t i = 0; i < WIRE_ENDS; i++) {
        if (match->ends[i]) CHECK_INT(match->ends[i]->ledger.broken, 0);
        drop(match, i);
    }
    wire_clear(&match->wire);
}

static pda_session_info info_of(const Match *match, uint32_t address) {
    return pda_session_get_info(match->ends[address]->session);
}

/* With end 0, a peer or the server. */
static void compare_hashes(Match *match, uint32_t address) {
    const Skirmish *end = match->ends[address], *first = match->ends[0];
    while (first && match->compared[address] < pda_min(end->confirmed, first->confirmed)) {
        uint32_t moment = ++match->compared[address];
        uint64_t own = 0, other = 0;
        if (!skirmish_hash(end, moment, &own)) continue;
        if (first->def.role == PDA_SERVER)
            pda_session_hash_for(first->session, info_of(match, address).player, moment, &other);
        else
            skirmish_hash(first, moment, &other);
        ++*(own == other ? &match->agreed : &match->disagreed);
    }
}

static void run(Match *match, uint32_t ticks) {
    while (ticks--) {
        wire_tick(&match->wire);
        for (uint32_t i = 0; i < WIRE_ENDS; i++) {
            Skirmish *end = match->ends[i];
            if (end && !end->session) skirmish_start(end);
            match->wire.sockets[i].session = end && !match->frozen[i] ? end->session : NULL;
            if (!end || match->frozen[i]) continue;
            match->failed += (match->idle ? pda_session_advance(end->session, NULL) : skirmish_play(end)) != PDA_OK;
            if (i) compare_hashes(match, i);
        }
    }
}

static Match *new_peers(Test *test, uint32_t players) {
    Match *match = new_match(test, players);
    for (uint32_t i = 0; i < players; i++) add(match, PDA_PEER, i);
    return match;
}

static Match *new_server(Test *test, uint32_t clients) {
    Match *match = new_match(test, clients);
    for (uint32_t i = 0; i <= clients; i++) add(match, i ? PDA_CLIENT : PDA_SERVER, i);
    return match;
}

static void check_same_events(Match *match, uint32_t from_tick, uint32_t until_tick) {
    REQUIRE(match->ends[0] != NULL);
    for (uint32_t i = 0; i < WIRE_ENDS && match->ends[i]; i++) {
        match->ends[i]->ledger.from_tick = from_tick;
        match->ends[i]->ledger.until_tick = until_tick;
    }
    while (match->wire.now < 3 * until_tick && match->ends[0]->confirmed < until_tick) run(match, 1);
    match->idle = true;
    run(match, 300);
    for (uint32_t i = 0; i < WIRE_ENDS && match->ends[i]; i++) {
        const Ledger *ledger = &match->ends[i]->ledger;
        CHECK(match->ends[i]->confirmed > until_tick && ledger->sum);
        CHECK_INT(ledger->sum, match->ends[0]->ledger.sum);
        CHECK_INT(ledger->told[PDA_NEW], ledger->told[PDA_RETRACTED] + ledger->told[PDA_CONFIRMED]);
        CHECK_INT(ledger->playing.count, 0);
    }
}

/* ---- Peers ---- */

TEST(four_peers_agree_for_ten_minutes_on_a_bad_network) {
    Match *match = new_peers(test, 4);
    wire_make_bad(&match->wire, 1);
    match->ends[1]->def.input_delay = 2;
    check_same_events(match, 0, TEN_MINUTES);
    CHECK(match->agreed >= 3 * TEN_MINUTES);
    for (uint32_t i = 0; i < 4; i++) {
        pda_session_info info = info_of(match, i);
        CHECK(info.state == PDA_SESSION_RUNNING && info.rollbacks && info.replayed && !info.malformed);
        CHECK_THAT(info.waits < TEN_MINUTES / 100, "%u waits", (unsigned)info.waits);
        CHECK(match->ends[i]->ledger.told[PDA_RETRACTED] && match->ends[i]->ledger.only[PDA_ONLY_SERVER] &&
              match->ends[i]->ledger.only[PDA_ONLY_CLIENT]);
    }
    finish(match);
}

TEST(lockstep_never_takes_anything_back) {
    Match *match = new_peers(test, 2);
    wire_make_bad(&match->wire, 2);
    for (uint32_t i = 0; i < 2; i++) match->ends[i]->def.lockstep = true, match->ends[i]->def.input_delay = 6;
    check_same_events(match, 0, 3000);
    CHECK_INT(info_of(match, 0).rollbacks + match->ends[0]->ledger.told[PDA_RETRACTED], 0);
    finish(match);
}

TEST(a_peer_runs_only_so_far_ahead_and_then_times_out) {
    Match *match = new_peers(test, 2);
    run(match, 100);
    match->frozen[1] = true;
    run(match, 100);
    CHECK_INT(pda_tick_count(match->ends[0]->world), info_of(match, 0).confirmed + 12);
    CHECK_INT(info_of(match, 0).state, PDA_SESSION_RUNNING);
    run(match, 5 * pda_tick_rate(match->tables));
    CHECK_INT(info_of(match, 0).state, PDA_SESSION_TIMED_OUT);
    finish(match);
}

TEST(a_peer_that_is_ahead_lets_the_other_catch_up) {
    Match *match = new_peers(test, 2);
    match->wire.delay = 2;
    run(match, 100);
    match->frozen[1] = true;
    run(match, 8);
    match->frozen[1] = false;
    CHECK(pda_tick_count(match->ends[0]->world) >= pda_tick_count(match->ends[1]->world) + 7);
    run(match, 200);
    CHECK(pda_abs((int64_t)pda_tick_count(match->ends[0]->world) - pda_tick_count(match->ends[1]->world)) <= 2);
    drop(match, 1);
    run(match, 5);
    CHECK_INT(info_of(match, 0).state, PDA_SESSION_LEFT);
    finish(match);
}

/* Whether it ran to the end, and no end ever thought that another had got further than it had. */
static bool all_get_to(Match *match, uint32_t ends, uint32_t moment) {
    while (info_of(match, 0).confirmed_by_all < moment && match->wire.now < 4 * moment) {
        run(match, 1);
        for (uint32_t i = 0; i < ends; i++)
            if (info_of(match, 0).confirmed_by_all > info_of(match, i).confirmed) return false;
    }
    return info_of(match, 0).confirmed_by_all >= moment;
}

TEST(an_end_knows_how_far_all_the_others_have_got) {
    for (uint32_t with_server = 0; with_server < 2; with_server++) {
        Match *match = with_server ? new_server(test, 2) : new_peers(test, 3);
        wire_make_bad(&match->wire, 9);
        run(match, 100);
        CHECK(all_get_to(match, 3, 500));
        match->frozen[2] = true;
        run(match, 100);
        CHECK(info_of(match, 0).confirmed_by_all <= info_of(match, 2).confirmed);
        match->frozen[2] = false;
        CHECK(all_get_to(match, 3, 1000));
        finish(match);
    }
}

TEST(a_desync_leaves_all_peers_at_one_moment_that_can_be_saved) {
    Match *match = new_peers(test, 3);
    wire_make_bad(&match->wire, 3);
    match->ends[2]->stray_tick = 203;
    run(match, 400);
    for (uint32_t i = 0; i < 3; i++) {
        size_t size = 0;
        CHECK_INT(info_of(match, i).state, PDA_SESSION_DESYNC);
        CHECK_INT(pda_tick_count(match->ends[i]->world), 208);
        CHECK_OK(pda_save(match->ends[i]->world, NEW_ARRAY(test->arena, char, SAVE_ROOM), SAVE_ROOM, &size));
        CHECK_INT(pda_hash(match->ends[i]->world) == pda_hash(match->ends[0]->world), i != 2);
    }
    match->disagreed = 0;
    finish(match);
}

TEST(other_tables_and_other_setups_are_refused) {
    const char *xml = test_read(test, "tests/net/skirmish.xml"), *number = strstr(xml, "0.25");
    const pda_tables *edited =
        test_tables(test, arena_format(test->arena, "%.*s1%s", (int)(number - xml), xml, number + 1));
    for (uint32_t i = 0; i < 4; i++) {
        bool is_peer = i % 2, tables_differ = i / 2;
        Match *match = new_match(test, 2);
        add(match, is_peer ? PDA_PEER : PDA_SERVER, 0);
        if (tables_differ) match->tables = edited;
        add(match, is_peer ? PDA_PEER : PDA_CLIENT, 1)->def.players += !tables_differ;
        run(match, 20);
        pda_session_state refusal = tables_differ ? PDA_SESSION_OTHER_TABLES : PDA_SESSION_OTHER_SETUP;
        CHECK_INT(info_of(match, 1).state, refusal);
        CHECK_INT(info_of(match, 0).state, is_peer ? refusal : PDA_SESSION_RUNNING);
        finish(match);
    }
    CHECK_CONTAINS(pda_session_message(PDA_SESSION_OTHER_TABLES), "different tables");
}

/* ---- A server ---- */

TEST(clients_agree_with_their_server_for_ten_minutes_on_a_bad_network) {
    Match *match = new_server(test, 2);
    wire_make_bad(&match->wire, 4);
    match->ends[0]->def.spectators = 1;
    add(match, PDA_CLIENT, 3)->def.spectate = true;
    check_same_events(match, 200, TEN_MINUTES);
    CHECK(match->agreed > TEN_MINUTES);
    CHECK(match->ends[0]->ledger.only[PDA_ONLY_SERVER] && !match->ends[0]->ledger.only[PDA_ONLY_CLIENT]);
    for (uint32_t i = 1; i <= 3; i++) {
        CHECK(!match->ends[i]->ledger.only[PDA_ONLY_SERVER] && match->ends[i]->ledger.only[PDA_ONLY_CLIENT]);
        CHECK_INT(match->ends[i]->ledger.told[PDA_RETRACTED] > 0, i != 3);
        CHECK_INT(info_of(match, i).malformed, 0);
    }
    CHECK_INT(info_of(match, 3).player, PDA_NO_PLAYER);
    finish(match);
}

TEST(clients_agree_on_what_they_may_see_for_ten_minutes) {
    Match *match = new_server(test, 3);
    wire_make_bad(&match->wire, 5);
    match->ends[0]->def.game.sees = skirmish_sees;
    uint32_t hidden = 0;
    for (uint32_t second = 0; second < TEN_MINUTES / 60; second++) {
        run(match, 60);
        for (uint32_t i = 0; i < 3; i++) hidden += !pda_exists(match->ends[1]->world, match->ends[0]->state.heroes[i]);
    }
    CHECK(hidden > 100 && hidden < 1100 && match->agreed > TEN_MINUTES);
    match->idle = true;
    run(match, 300);
    for (uint32_t i = 1; i <= 3; i++) CHECK_INT(match->ends[i]->ledger.playing.count, 0);
    finish(match);
}

static pda_entity hero_of(const Match *match, uint32_t address) {
    return match->ends[0]->state.heroes[info_of(match, address).player];
}

static void order(Match *match, uint32_t address, const char *input, pda_entity target) {
    Skirmish *end = match->ends[address];
    pda_controls controls = {.order_count = 1, .orders = {{test_id(end->world, PDA_KIND_INPUT, input), {target}}}};
    CHECK_OK(pda_session_advance(end->session, &controls));
}

static Match *new_quiet_server(Test *test) {
    Match *match = new_server(test, 2);
    match->wire.delay = 5;
    match->idle = true;
    run(match, 100);
    return match;
}

TEST(a_good_guess_shows_at_once_and_is_never_retracted) {
    Match *match = new_quiet_server(test);
    const Ledger *ledger = &match->ends[1]->ledger;
    uint32_t retracted = ledger->told[PDA_RETRACTED];
    pda_value hp = 0;
    order(match, 1, "attack", hero_of(match, 2));
    run(match, 1);
    CHECK(ledger->playing.count == 1 && match->ends[0]->ledger.playing.count == 0);
    run(match, 100);
    CHECK_INT(ledger->told[PDA_RETRACTED], retracted);
    CHECK_OK(pda_get(match->ends[2]->world, hero_of(match, 2), test_id(match->ends[2]->world, PDA_KIND_ATTRIBUTE, "hp"),
                     &hp));
    CHECK_INT(hp, PDA_NUMBER(95));
    const Skirmish *server = match->ends[0];
    CHECK_OK(pda_history_get(pda_session_history(server->session), pda_tick_count(server->world) - 101,
                             hero_of(match, 2), test_id(server->world, PDA_KIND_ATTRIBUTE, "hp"), &hp));
    CHECK_INT(hp, PDA_NUMBER(100));
    finish(match);
}

TEST(a_cast_while_stunned_is_taken_back_with_its_effect_and_its_bolt) {
    Match *match = new_quiet_server(test);
    const Ledger *ledger = &match->ends[1]->ledger;
    uint32_t confirmed = ledger->told[PDA_CONFIRMED], served = match->ends[0]->ledger.told[PDA_NEW];
    order(match, 2, "skill1", hero_of(match, 1));
    run(match, 3);
    order(match, 1, "attack", hero_of(match, 2));
    run(match, 1);
    CHECK_INT(ledger->playing.count, 1);
    run(match, 100);
    CHECK(ledger->playing.count == 0 && ledger->living.count == 2);
    CHECK_INT(ledger->told[PDA_CONFIRMED], confirmed);
    CHECK_INT(match->ends[0]->ledger.told[PDA_NEW], served);
    finish(match);
}

TEST(a_bolt_that_was_spawned_on_a_wrong_guess_is_gone_again) {
    Match *match = new_server(test, 2);
    match->wire.delay = 12;
    match->idle = true;
    run(match, 200);
    const Ledger *ledger = &match->ends[1]->ledger;
    uint32_t served = match->ends[0]->ledger.told[PDA_NEW];
    order(match, 2, "skill1", hero_of(match, 1));
    run(match, 3);
    order(match, 1, "attack", hero_of(match, 2));
    run(match, 14);
    CHECK_INT(ledger->living.count, 3);
    run(match, 100);
    CHECK(ledger->playing.count == 0 && ledger->living.count == 2);
    CHECK_INT(match->ends[0]->ledger.told[PDA_NEW], served);
    finish(match);
}

TEST(a_client_confirms_each_moment_that_it_requests) {
    Match *match = new_server(test, 2);
    wire_make_bad(&match->wire, 8);
    match->ends[0]->def.send_every = 4;
    uint32_t hits[3] = {0}, rounds = 30;
    run(match, 1);
    for (uint32_t round = 1; round <= rounds; round++) {
        uint32_t moment = match->ends[0]->confirmed + 50 + round % 4;
        pda_session_request(match->ends[1]->session, moment);
        run(match, 100);
        for (uint32_t i = 1; i <= 2; i++) hits[i] += skirmish_hash(match->ends[i], moment, &(uint64_t){0});
    }
    CHECK_INT(hits[1], rounds);
    CHECK(hits[2] < rounds / 2);
    CHECK(match->ends[1]->confirmed + 20 > match->ends[0]->confirmed);
    finish(match);
}

TEST(a_client_may_give_only_the_orders_that_the_server_allows) {
    Match *match = new_server(test, 1);
    Skirmish *client = match->ends[1];
    pda_id damage = client->orders[2] = test_id(client->world, PDA_KIND_INPUT, "damage");
    pda_value hp = 0;
    match->idle = true;
    run(match, 50);
    CHECK_INT(pda_session_advance(client->session, &(pda_controls){.order_count = 1, .orders = {{client->move, {0}}}}),
              PDA_BAD_ID);
    CHECK_INT(
        pda_session_advance(client->session, &(pda_controls){.order_count = 1, .orders = {{client->orders[0], {-1}}}}),
        PDA_BAD_VALUE);
    CHECK_OK(pda_session_advance(client->session,
                                 &(pda_controls){.order_count = 1, .orders = {{damage, {PDA_NUMBER(-50)}}}}));
    run(match, 50);
    CHECK_INT(info_of(match, 0).forbidden, 1);
    CHECK_OK(pda_get(client->world, hero_of(match, 1), test_id(client->world, PDA_KIND_ATTRIBUTE, "hp"), &hp));
    CHECK_INT(hp, PDA_NUMBER(100));
    finish(match);
}

TEST(clients_join_late_time_out_and_rejoin) {
    Match *match = new_server(test, 2);
    wire_make_bad(&match->wire, 6);
    run(match, 500);
    uint32_t seat = info_of(match, 2).player;
    add(match, PDA_CLIENT, 3);
    run(match, 60);
    CHECK_INT(info_of(match, 3).state, PDA_SESSION_FULL);
    match->frozen[2] = true;
    run(match, 400);
    CHECK_INT(info_of(match, 0).present, 3 - (1U << seat));
    for (uint32_t address = 4; address <= 5; address++) {
        add(match, PDA_CLIENT, address)->def.token = 2;
        run(match, 200);
        CHECK(info_of(match, address).player == seat &&
              match->ends[address]->confirmed + 20 > match->ends[0]->confirmed);
        CHECK_INT(info_of(match, 0).present, 3);
    }
    drop(match, 0);
    run(match, 400);
    CHECK(info_of(match, 1).state == PDA_SESSION_LEFT || info_of(match, 1).state == PDA_SESSION_TIMED_OUT);
    finish(match);
}

TEST(a_client_catches_up_after_an_outage_longer_than_the_history) {
    Match *match = new_server(test, 2);
    wire_make_bad(&match->wire, 7);
    run(match, 300);
    match->wire.loss_percent = 100;
    run(match, 200);
    match->wire.loss_percent = 10;
    run(match, 100);
    CHECK(match->ends[1]->confirmed + 20 > match->ends[0]->confirmed);
    CHECK(pda_tick_count(match->ends[1]->world) > pda_tick_count(match->ends[0]->world));
    finish(match);
}

static int64_t client_lead(const Match *match) {
    return (int64_t)pda_tick_count(match->ends[1]->world) - pda_tick_count(match->ends[0]->world);
}

TEST(a_client_soon_falls_back_in_step_after_its_server_has_stalled) {
    Match *match = new_quiet_server(test);
    int64_t usual = client_lead(match);
    match->frozen[0] = true;
    run(match, 200);
    match->frozen[0] = false;
    run(match, 90);
    CHECK(client_lead(match) <= usual + 9);
    run(match, 300);
    CHECK(pda_abs(client_lead(match) - usual) <= 1);
    finish(match);
}

static void keep_last_to_server(void *user, Datagram *datagram) {
    Datagram *kept = user;
    if (!datagram->to) memcpy(kept->bytes, datagram->bytes, kept->size = datagram->size);
}

TEST(bad_packets_are_dropped_and_counted) {
    Match *match = new_server(test, 1);
    Datagram last = {.bytes = NEW_ARRAY(test->arena, uint8_t, SAVE_ROOM + 1)};
    match->wire.tamper = keep_last_to_server;
    match->wire.user = &last;
    run(match, 50);
    pda_session *server = match->ends[0]->session;
    pda_session_receive(server, 1, last.bytes, last.size);
    pda_session_receive(server, 6, last.bytes, last.size);
    pda_session_receive(server, 1, last.bytes, SAVE_ROOM + 1);
    pda_session_receive(server, 1, NULL, 0);
    pda_session_receive(server, 1, last.bytes, last.size - 1);
    pda_session_info info = info_of(match, 0);
    CHECK(info.replayed == 1 && info.strangers == 1 && info.oversized == 1 && info.malformed == 2 && !info.flooding);
    run(match, 1);
    for (uint32_t i = 0; i < 1000; i++) pda_session_receive(server, 6, last.bytes, last.size);
    CHECK_INT(info_of(match, 0).flooding, 1000 - 64);
    run(match, 50);
    CHECK(match->ends[1]->confirmed + 5 > match->ends[0]->confirmed);
    finish(match);
}

TEST(a_definition_that_makes_no_sense_is_refused) {
    Match *match = new_match(test, 2);
    const pda_session_def good = add(match, PDA_PEER, 0)->def;
    pda_session_def bad[] = {good, good, good, good, good, good, good};
    bad[0].players = 5;
    bad[1].player = 2;
    bad[2].transport.send = NULL;
    bad[3].game.load = NULL;
    bad[4].role = PDA_CLIENT;
    bad[5].max_ahead = 49;
    bad[6].world = NULL;
    pda_session *session = NULL;
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++)
        CHECK_THAT(pda_session_create(&bad[i], &session) == PDA_BAD_ARGUMENT && !session, "row %zu", i);
    finish(match);
}
