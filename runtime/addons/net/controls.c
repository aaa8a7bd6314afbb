/* A player's controls. In a packet, each tick's begin with a bit for each held value that has changed, above the number
 * of orders; so a tick in which nothing happens takes one byte. */
#include "session.h"

enum { ORDER_COUNTS = 8 };

static uint32_t parameters_of(const pda_session *session, const pda_order *order) {
    return session->world->tables->inputs[order->input].parameters;
}

pda_status pda_check_order(const pda_session *session, const pda_order *order) {
    const pda_tables *tables = session->world->tables;
    if (order->input >= session->world->input_count || !session->allowed[order->input]) return PDA_BAD_ID;
    const pda_decl *parameters = &tables->decls[pda_decl_of(tables, PDA_KIND_INPUT, order->input)->members.first];
    for (uint32_t i = 0; i < parameters_of(session, order); i++)
        if (!pda_type_has(tables, parameters[i].type, order->arguments[i])) return PDA_BAD_VALUE;
    return PDA_OK;
}

void pda_drop_forbidden(pda_session *session, pda_controls *controls) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < controls->order_count; i++)
        if (pda_check_order(session, &controls->orders[i]) == PDA_OK) controls->orders[kept++] = controls->orders[i];
    session->info.forbidden += controls->order_count - kept;
    controls->order_count = kept;
}

void pda_merge_controls(pda_controls *into, const pda_controls *controls) {
    for (uint32_t i = 0; i < PDA_HELD_VALUES; i++) into->held[i] = controls->held[i];
    for (uint32_t i = 0; i < controls->order_count && into->order_count < PDA_MAX_ORDERS; i++)
        into->orders[into->order_count++] = controls->orders[i];
}

static uint32_t changed_values(const int32_t *before, const int32_t *held) {
    uint32_t changed = 0;
    for (uint32_t i = 0; i < PDA_HELD_VALUES; i++) changed |= (uint32_t)(before[i] != held[i]) << i;
    return changed;
}

bool pda_is_as_guessed(const pda_controls *guess, const pda_controls *controls) {
    return !controls->order_count && !changed_values(guess->held, controls->held);
}

static void put_tick(const pda_session *session, pda_writer *writer, const pda_controls *before,
                     const pda_controls *controls) {
    uint32_t changed = changed_values(before->held, controls->held);
    pda_put_unsigned(writer, changed * ORDER_COUNTS + controls->order_count);
    for (uint32_t i = 0; i < PDA_HELD_VALUES; i++)
        if (changed >> i & 1) pda_put_signed(writer, (int64_t)controls->held[i] - before->held[i]);
    for (const pda_order *order = controls->orders; order < controls->orders + controls->order_count; order++) {
        pda_put_unsigned(writer, order->input);
        pda_put_byte(writer, (uint8_t)parameters_of(session, order));
        for (uint32_t i = 0; i < parameters_of(session, order); i++) pda_put_signed(writer, order->arguments[i]);
    }
}

void pda_put_controls(const pda_session *session, pda_writer *writer, uint32_t first, uint32_t end) {
    const pda_controls none = {0}, *before = &none;
    pda_put_unsigned(writer, first);
    pda_put_unsigned(writer, end - first);
    for (uint32_t tick = first; tick < end; tick++) {
        const pda_controls *controls = &pda_controls_at(session, session->info.player, tick)->controls;
        put_tick(session, writer, before, controls);
        before = controls;
    }
}

static void take_tick(pda_reader *reader, const pda_controls *before, pda_controls *controls) {
    uint32_t head = pda_take_up_to(reader, (ORDER_COUNTS << PDA_HELD_VALUES) - 1);
    reader->failed |= head % ORDER_COUNTS > PDA_MAX_ORDERS;
    *controls = (pda_controls){.order_count = reader->failed ? 0 : head % ORDER_COUNTS};
    for (uint32_t i = 0; i < PDA_HELD_VALUES; i++)
        controls->held[i] = (int32_t)((uint32_t)before->held[i] +
                                      (uint32_t)(head / ORDER_COUNTS >> i & 1 ? pda_take_signed(reader) : 0));
    for (pda_order *order = controls->orders; order < controls->orders + controls->order_count; order++) {
        order->input = pda_take_up_to(reader, UINT32_MAX);
        for (uint32_t i = 0, count = pda_take_up_to(reader, PDA_ORDER_ARGUMENTS); i < count; i++)
            order->arguments[i] = pda_take_signed(reader);
    }
}

uint32_t pda_take_controls(pda_session *session, pda_reader *reader, uint32_t *first) {
    const pda_controls none = {0};
    *first = pda_take_up_to(reader, PDA_MAX_TICKS);
    uint32_t count = pda_take_up_to(reader, PDA_MOST_SENT);
    for (uint32_t i = 0; i < count; i++) take_tick(reader, i ? &session->arrived[i - 1] : &none, &session->arrived[i]);
    return count;
}
