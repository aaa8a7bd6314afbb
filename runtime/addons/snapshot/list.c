/* Puts a save into words, so that two can be compared line by line. */
#include "format.h"

enum { LINE_BYTES = 512, DECIMALS = 4 };

/* Cut short if it grows too long. */
typedef struct Line {
    char text[LINE_BYTES];
    size_t length;
} Line;

typedef struct Lister {
    pda_fact_fn *fact;
    void *user;
    pda_entity entity;
    uint32_t frames, works, slots;
    Line subject; /* what the next fields or arguments are of */
} Lister;

/* Up to a NUL, or the `stop`. Gives where it stopped. */
static const char *add_until(Line *line, const char *text, char stop) {
    for (; *text && *text != stop; text++)
        if (line->length + 1 < LINE_BYTES) line->text[line->length++] = *text;
    line->text[line->length] = '\0';
    return text;
}

static void add(Line *line, const char *text) {
    add_until(line, text, '\0');
}

static void add_digits(Line *line, uint64_t value, uint32_t least) {
    if (value >= 10 || least > 1) add_digits(line, value / 10, least ? least - 1 : 0);
    add(line, (char[]){(char)('0' + value % 10), '\0'});
}

static void add_number(Line *line, pda_value value, pda_value one) {
    uint32_t decimals = DECIMALS;
    uint64_t fraction = (uint64_t)(pda_abs(value) % one);
    add(line, value < 0 ? "-" : "");
    add_digits(line, (uint64_t)(pda_abs(value) / one), 1);
    if (!fraction) return;
    for (; fraction % 10 == 0; fraction /= 10) decimals--;
    add(line, ".");
    add_digits(line, fraction, decimals);
}

static void add_value(Line *line, const pda_saved_value *saved) {
    switch (saved->tag) {
    case PDA_TYPE_NUMBER:
    case PDA_TYPE_TIME:
        add_number(line, saved->value, PDA_ONE);
        add(line, saved->tag == PDA_TYPE_TIME ? "t" : "");
        break;
    case PDA_TYPE_BOOL: add(line, saved->value ? "true" : "false"); break;
    case PDA_TYPE_ENTITY:
        add(line, saved->value > 0 ? "#" : saved->value ? "self" : "none");
        if (saved->value <= 0) break;
        add_digits(line, pda_slot(saved->value), 1);
        add(line, "/");
        add_digits(line, pda_high(saved->value), 1);
        break;
    case PDA_TYPE_STATE:
    case PDA_TYPE_ENUM: add(line, *saved->name->text ? saved->name->text : "none"); break;
    case PDA_TAG_NEVER: add(line, "never"); break;
    default: add_number(line, saved->value, 1); break;
    }
}

static void tell(const Lister *lister, const Line *field, const pda_saved_value *saved) {
    Line value = {0};
    add_value(&value, saved);
    lister->fact(lister->user, lister->entity, field->text, value.text);
}

static void list_values(const Lister *lister, const pda_entry *entry) {
    bool is_list = entry->kind == PDA_ENTRY_LIST || entry->kind == PDA_ENTRY_FIELD_LIST;
    Line field = {0};
    if (entry->kind > PDA_ENTRY_LIST) field = lister->subject;
    add(&field, field.length ? "." : "");
    add(&field, entry->name->text);
    tell(lister, &field, is_list ? &(pda_saved_value){.value = entry->count} : entry->values);
    for (uint32_t i = 0; is_list && i < entry->count; i++) {
        Line item = field;
        add(&item, "[");
        add_digits(&item, i, 1);
        add(&item, "]");
        tell(lister, &item, &entry->values[i]);
    }
}

static void name_subject(Lister *lister, const pda_entry *entry, const char *word) {
    Line *subject = &lister->subject;
    *subject = (Line){0};
    add(subject, word);
    bool is_work = entry->kind >= PDA_ENTRY_DELAYED && entry->kind <= PDA_ENTRY_RETURN;
    uint32_t *counter = entry->kind == PDA_ENTRY_SLOTS   ? &lister->slots
                        : entry->kind == PDA_ENTRY_FRAME ? &lister->frames
                        : is_work                        ? &lister->works
                                                         : NULL;
    bool by_name =
        entry->kind == PDA_ENTRY_COOLDOWN || entry->kind == PDA_ENTRY_PATTERN || entry->kind == PDA_ENTRY_SCOPE;
    add(subject, *word && (counter || by_name) ? " " : "");
    if (counter) add_digits(subject, (*counter)++, 1);
    if (by_name) add(subject, entry->name->text);
    if (!by_name && *entry->name->text) lister->fact(lister->user, lister->entity, subject->text, entry->name->text);
    if (entry->kind != PDA_ENTRY_SCOPE) return;
    add(subject, "#");
    add_number(subject, entry->values[0].value, 1);
}

static void list_entry(Lister *lister, const pda_entry *entry) {
#define WORDS(kind, word, values) {word, values},
    static const char *const words[][2] = {PDA_ENTRY_KINDS(WORDS)};
#undef WORDS
    const char *word = words[entry->kind][0], *labels = words[entry->kind][1];
    if (entry->kind == PDA_ENTRY_ENTITY)
        *lister = (Lister){.fact = lister->fact, .user = lister->user, .entity = entry->values[0].value};
    if (!*word && !*labels) {
        list_values(lister, entry);
        return;
    }
    name_subject(lister, entry, word);
    for (uint32_t i = 0; *word && *labels; i++, labels += *labels == ' ') {
        Line field = lister->subject;
        add(&field, ".");
        labels = add_until(&field, labels, ' ');
        tell(lister, &field, &entry->values[i]);
    }
}

pda_status pda_list_snapshot(const void *bytes, size_t size, const pda_allocator *allocator, pda_fact_fn *fact,
                             void *user) {
    if (!fact) return PDA_BAD_ARGUMENT;
    pda_save_reader reader;
    Lister lister = {.fact = fact, .user = user};
    pda_status status = pda_open_save(&reader, bytes, size, allocator);
    Line tick = {0}, seed = {0};
    add_digits(&tick, reader.info.tick_count, 1);
    add_digits(&seed, reader.info.seed, 1);
    if (status == PDA_OK) fact(user, PDA_NONE, "ticks", tick.text);
    if (status == PDA_OK) fact(user, PDA_NONE, "seed", seed.text);
    while (status == PDA_OK && pda_next_entry(&reader)) list_entry(&lister, &reader.entry);
    pda_close_save(&reader);
    return status == PDA_OK && reader.bytes.failed ? PDA_DAMAGED : status;
}
