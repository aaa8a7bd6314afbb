/* Says one form in terms of another. Steps go through the base's parts, and keep, skip or patch them. A patch names a
 * place and gives its value in whichever way is shortest. */
#include "form.h"

/* A step is its count above its kind. To keep 0 is to keep all the rest, which ends the form. */
enum Step { KEEP, SKIP, PATCH, ADD, STEP_KINDS };
enum Way { ZERO, CHANGE, WHOLE_CHANGE, PLAIN, WHOLE, FROM_CLOCK, PAIR, CLOCKED_PAIR, WAYS };

typedef struct Spelling {
    enum Way way;
    int64_t first;
} Spelling;

static uint32_t length_of(int64_t value) {
    uint32_t length = 1;
    for (uint64_t rest = (value < 0 ? ~(uint64_t)value : (uint64_t)value) >> 6; rest; rest >>= 7) length++;
    return length;
}

static uint32_t cost_of(Spelling spelling, pda_value value) {
    return length_of(spelling.first) + (spelling.way >= PAIR ? length_of((uint32_t)value / 2) : 0);
}

static Spelling shortest(pda_value old, pda_value value, uint32_t clock) {
    if (!value) return (Spelling){ZERO, 0};
    int64_t change = (int64_t)((uint64_t)value - (uint64_t)old);
    const Spelling spellings[] = {{CHANGE, change},
                                  change % PDA_ONE ? (Spelling){CHANGE, change}
                                                   : (Spelling){WHOLE_CHANGE, change / PDA_ONE},
                                  value % PDA_ONE ? (Spelling){PLAIN, value} : (Spelling){WHOLE, value / PDA_ONE},
                                  {FROM_CLOCK, (int64_t)((uint64_t)value - clock)},
                                  {PAIR, pda_high(value)},
                                  {CLOCKED_PAIR, (int64_t)pda_high(value) - clock}};
    Spelling best = spellings[0];
    for (size_t i = 1; i < sizeof spellings / sizeof spellings[0]; i++)
        if (cost_of(spellings[i], value) < cost_of(best, value)) best = spellings[i];
    return best;
}

static pda_value take_spelled(pda_reader *reader, enum Way way, pda_value old, uint32_t clock) {
    uint64_t first = way == ZERO ? 0 : (uint64_t)pda_take_signed(reader);
    switch (way) {
    case CHANGE: return (pda_value)((uint64_t)old + first);
    case WHOLE_CHANGE: return (pda_value)((uint64_t)old + first * PDA_ONE);
    case WHOLE: return (pda_value)(first * PDA_ONE);
    case FROM_CLOCK: return (pda_value)(first + clock);
    case PAIR: return pda_pack((uint32_t)first, pda_take_up_to(reader, UINT32_MAX));
    case CLOCKED_PAIR: return pda_pack((uint32_t)(first + clock), pda_take_up_to(reader, UINT32_MAX));
    default: return (pda_value)first;
    }
}

static uint32_t count_patches(pda_part base, pda_part next) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < next.count; i++) count += next.values[i] != pda_part_value(base, i);
    return count;
}

static void put_patches(pda_writer *writer, pda_part base, pda_part next, uint32_t clock) {
    for (uint32_t i = 0, after = 0; i < next.count; i++) {
        if (next.values[i] == pda_part_value(base, i)) continue;
        Spelling spelling = shortest(pda_part_value(base, i), next.values[i], clock);
        pda_put_unsigned(writer, (uint64_t)(i - after) * WAYS + spelling.way);
        if (spelling.way != ZERO) pda_put_signed(writer, spelling.first);
        if (spelling.way >= PAIR) pda_put_unsigned(writer, (uint32_t)next.values[i]);
        after = i + 1;
    }
}

/* `values` holds `count` already. Gives how many it holds afterwards. */
static uint32_t take_patches(pda_reader *reader, uint32_t patches, pda_value *values, uint32_t count, uint32_t room,
                             uint32_t clock) {
    for (uint64_t place = 0; patches-- && !reader->failed; place++) {
        uint32_t patch = pda_take_up_to(reader, UINT32_MAX);
        place += patch / WAYS;
        reader->failed |= place >= room;
        if (reader->failed) break;
        while (count <= place) values[count++] = 0;
        values[place] = take_spelled(reader, (enum Way)(patch % WAYS), values[place], clock);
    }
    return count;
}

void pda_put_values(pda_writer *writer, pda_part values, uint32_t clock) {
    if (!values.count) return;
    pda_put_unsigned(writer, count_patches((pda_part){0}, values));
    put_patches(writer, (pda_part){0}, values, clock);
}

void pda_take_values(pda_reader *reader, pda_value *values, uint32_t count, uint32_t clock) {
    pda_clear_values(values, count);
    if (count) take_patches(reader, pda_take_up_to(reader, count), values, count, count, clock);
}

bool pda_same_forms(const pda_form *a, const pda_form *b) {
    if (a->part_count != b->part_count) return false;
    for (uint32_t i = 0; i < a->part_count; i++)
        if (count_patches(pda_part_at(a, i), pda_part_at(b, i))) return false;
    return true;
}

static void put_step(pda_writer *writer, enum Step step, uint32_t count) {
    pda_put_unsigned(writer, (uint64_t)count * STEP_KINDS + step);
}

/* The part from `first` on that is best to start from: an equal one, else the first of its sort, else none. */
static uint32_t find_model(const pda_form *base, uint32_t first, pda_part part) {
    uint32_t found = base->part_count;
    for (uint32_t i = first; i < base->part_count; i++) {
        if (pda_part_at(base, i).values[0] != part.values[0]) continue;
        if (!count_patches(pda_part_at(base, i), part)) return i;
        if (found == base->part_count) found = i;
        if (part.values[0] >= 0) break;
    }
    return found;
}

void pda_put_form(pda_writer *writer, const pda_form *base, const pda_form *next, uint32_t clock) {
    uint32_t used = 0, kept = 0;
    for (uint32_t i = 0; i < next->part_count; i++) {
        pda_part part = pda_part_at(next, i);
        uint32_t at = find_model(base, used, part);
        bool found = at < base->part_count;
        pda_part model = found ? pda_part_at(base, at) : (pda_part){0};
        uint32_t patches = count_patches(model, part);
        if (kept && (patches || !found || at > used)) put_step(writer, KEEP, kept), kept = 0;
        if (found && at > used) put_step(writer, SKIP, at - used);
        if (found) used = at + 1;
        kept += found && !patches;
        if (found && !patches) continue;
        put_step(writer, found ? PATCH : ADD, patches);
        put_patches(writer, model, part, clock);
    }
    if (kept && used < base->part_count) put_step(writer, KEEP, kept);
    if (used < base->part_count) put_step(writer, SKIP, base->part_count - used);
    put_step(writer, KEEP, 0);
}

static void add_part(pda_reader *reader, pda_form *form, pda_part model, uint32_t patches, uint32_t clock) {
    uint32_t start = form->starts[form->part_count], room = form->value_room - start;
    reader->failed |= form->part_count == form->part_room || model.count > room;
    if (reader->failed) return;
    pda_copy_values(form->values + start, model.values, model.count);
    form->starts[++form->part_count] =
        start + take_patches(reader, patches, form->values + start, model.count, room, clock);
}

void pda_take_form(pda_reader *reader, const pda_form *base, pda_form *next, uint32_t clock) {
    next->part_count = next->starts[0] = 0;
    for (uint32_t used = 0, step = 1; step && !reader->failed;) {
        step = pda_take_up_to(reader, UINT32_MAX);
        uint32_t kind = step % STEP_KINDS, count = step ? step / STEP_KINDS : base->part_count - used;
        reader->failed |= (kind == ADD ? 0 : kind == PATCH ? 1 : count) > base->part_count - used;
        if (reader->failed) return;
        if (kind == SKIP) used += count;
        if (kind == ADD) add_part(reader, next, (pda_part){0}, count, clock);
        if (kind == PATCH) add_part(reader, next, pda_part_at(base, used++), count, clock);
        while (kind == KEEP && count--) add_part(reader, next, pda_part_at(base, used++), 0, clock);
    }
}
