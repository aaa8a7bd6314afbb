/* Indexes a recording's parts, keeping of each tick only its last run. */
#include "addons/bytecode/memory.h"
#include "format.h"

static pda_status add_attachment(pda_recording *recording, pda_reader body) {
    pda_attachment attachment = {.name = pda_take_string(&body)};
    attachment.bytes = body.at;
    attachment.size = (size_t)(body.end - body.at);
    if (body.failed) return PDA_DAMAGED;
    if (!pda_reserve(&recording->attachment_memory, sizeof attachment)) return PDA_NO_MEMORY;
    pda_put_run(&recording->attachment_memory.writer, &attachment, sizeof attachment);
    recording->info.attachment_count++;
    return PDA_OK;
}

static pda_moment take_moment(pda_reader body, bool is_keyframe) {
    pda_moment moment = {.is_keyframe = is_keyframe, .tick = pda_take_up_to(&body, PDA_MAX_TICKS)};
    *(is_keyframe ? &moment.jumps : &moment.has_hash) = pda_take_up_to(&body, 1);
    if (moment.has_hash) moment.hash = pda_take_unsigned(&body);
    moment.body = body;
    return moment;
}

static uint32_t tick_after(const pda_moment *moment) {
    return moment->tick + !moment->is_keyframe;
}

static pda_status add_moment(pda_recording *recording, pda_moment moment) {
    if (moment.body.failed) return PDA_DAMAGED;
    uint32_t kept = pda_first_moment_from(recording, moment.tick);
    if (!moment.is_keyframe && kept < recording->moment_count && recording->moments[kept].is_keyframe &&
        recording->moments[kept].tick == moment.tick)
        kept++;
    bool follows = kept && tick_after(&recording->moments[kept - 1]) == moment.tick;
    recording->moment_count = kept;
    /* In a clip, a rollback may reach back before the first keyframe. Play then starts at the next. */
    if (!follows && !moment.is_keyframe) return PDA_OK;
    moment.jumps |= !follows;
    recording->moment_memory.writer.size = kept * sizeof moment;
    if (!pda_reserve(&recording->moment_memory, sizeof moment)) return PDA_NO_MEMORY;
    recording->moments = (pda_moment *)(void *)recording->moment_memory.writer.bytes;
    recording->moments[recording->moment_count++] = moment;
    return PDA_OK;
}

static pda_status take_opening(pda_recording *recording, pda_reader *reader) {
    for (const char *letter = PDA_RECORDING_MAGIC; *letter; letter++)
        if (pda_take_byte(reader) != (uint8_t)*letter) return PDA_DAMAGED;
    uint64_t version = pda_take_unsigned(reader);
    if (version > PDA_RECORDING_VERSION) return PDA_TOO_NEW;
    pda_part part = PDA_PART_TICK;
    pda_reader body;
    if (!version || !pda_take_part(reader, &part, &body) || part != PDA_PART_OPENING) return PDA_DAMAGED;
    recording->info.fingerprint = pda_take_unsigned(&body);
    recording->info.tick_rate = pda_take_up_to(&body, UINT32_MAX);
    return pda_take_names(&body, &recording->names_memory, &recording->names);
}

static pda_status take_parts(pda_recording *recording, pda_reader reader) {
    pda_status status = take_opening(recording, &reader);
    pda_part part = PDA_PART_OPENING;
    for (pda_reader body; status == PDA_OK && pda_take_part(&reader, &part, &body) && part != PDA_PART_OPENING;)
        status = part == PDA_PART_ATTACHMENT ? add_attachment(recording, body)
                                             : add_moment(recording, take_moment(body, part == PDA_PART_KEYFRAME));
    if (status != PDA_OK) return status;
    if (!recording->moment_count) return PDA_DAMAGED;
    pda_recording_info *info = &recording->info;
    info->cut = reader.at != reader.end;
    info->first_tick = recording->moments[0].tick;
    info->end_tick = tick_after(&recording->moments[recording->moment_count - 1]);
    for (uint32_t i = 0; i < recording->moment_count; i++) info->keyframe_count += recording->moments[i].is_keyframe;
    return PDA_OK;
}

pda_status pda_recording_open(const void *bytes, size_t size, const pda_allocator *allocator, pda_recording **opened) {
    pda_allocator picked;
    if (opened) *opened = NULL;
    if (!opened || (size && !bytes) || !pda_pick_allocator(allocator, &picked)) return PDA_BAD_ARGUMENT;
    if (!size) return PDA_DAMAGED;
    pda_recording *recording = picked.allocate(picked.user, sizeof *recording);
    if (!recording) return PDA_NO_MEMORY;
    pda_buffer empty = {.allocator = &recording->allocator};
    *recording =
        (pda_recording){.allocator = picked, .names_memory = empty, .moment_memory = empty, .attachment_memory = empty};
    pda_status status = take_parts(recording, (pda_reader){bytes, (const uint8_t *)bytes + size, false});
    if (status == PDA_OK)
        *opened = recording;
    else
        pda_recording_close(recording);
    return status;
}

void pda_recording_close(pda_recording *recording) {
    if (!recording) return;
    pda_release_buffer(&recording->names_memory);
    pda_release_buffer(&recording->moment_memory);
    pda_release_buffer(&recording->attachment_memory);
    recording->allocator.release(recording->allocator.user, recording, sizeof *recording);
}

uint32_t pda_first_moment_from(const pda_recording *recording, uint32_t tick) {
    uint32_t low = 0, high = recording->moment_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (recording->moments[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

pda_recording_info pda_recording_get_info(const pda_recording *recording) {
    return recording ? recording->info : (pda_recording_info){0};
}

pda_status pda_recording_get_attachment(const pda_recording *recording, uint32_t index, pda_attachment *attachment) {
    if (attachment) *attachment = (pda_attachment){0};
    if (!recording || !attachment) return PDA_BAD_ARGUMENT;
    if (index >= recording->info.attachment_count) return PDA_BAD_ID;
    *attachment = ((const pda_attachment *)(const void *)recording->attachment_memory.writer.bytes)[index];
    return PDA_OK;
}

/* The first of its sort at or after that tick, or NULL. */
static const pda_moment *find_moment(const pda_recording *recording, uint32_t tick, bool is_keyframe) {
    for (uint32_t i = pda_first_moment_from(recording, tick); i < recording->moment_count; i++)
        if (recording->moments[i].is_keyframe == is_keyframe) return &recording->moments[i];
    return NULL;
}

pda_status pda_recording_get_keyframe(const pda_recording *recording, uint32_t tick, pda_keyframe *keyframe) {
    if (keyframe) *keyframe = (pda_keyframe){0};
    if (!recording || !keyframe) return PDA_BAD_ARGUMENT;
    const pda_moment *moment = find_moment(recording, tick, true);
    if (!moment) return PDA_TICK_NOT_KEPT;
    *keyframe = (pda_keyframe){moment->tick, moment->body.at, (size_t)(moment->body.end - moment->body.at)};
    return PDA_OK;
}

pda_status pda_recording_get_hash(const pda_recording *recording, uint32_t tick, uint64_t *hash) {
    if (hash) *hash = 0;
    if (!recording || !hash) return PDA_BAD_ARGUMENT;
    const pda_moment *moment = find_moment(recording, tick, false);
    if (!moment || moment->tick != tick || !moment->has_hash) return PDA_TICK_NOT_KEPT;
    *hash = moment->hash;
    return PDA_OK;
}
