/* Lists, and the members that <each>, count and first go through. */
#include "core.h"

static pda_value *own_list(pda_run *run, const pda_list *list) {
    return list->home == PDA_LIST_IN_FRAME ? pda_run_words(run) + list->at : &PDA_ATTRIBUTE(run->self, list->at);
}

static uint32_t count_of(pda_run *run, const pda_list *list) {
    return list->home == PDA_LIST_IN_DECLS ? list->size : pda_item_count(own_list(run, list), list->size);
}

static pda_value item_of(pda_run *run, const pda_list *list, uint32_t index) {
    return list->home == PDA_LIST_IN_DECLS ? run->tables->decls[list->at + index].value
                                           : own_list(run, list)[1 + index];
}

static bool has_index(pda_run *run, const pda_list *list, pda_value index, pda_value site) {
    if (index >= 0 && index < PDA_NUMBER(count_of(run, list))) return true;
    pda_report_fault(run, PDA_FAULT_OUT_OF_RANGE, (uint32_t)site);
    return false;
}

pda_value pda_run_list_count(pda_run *run, pda_value id) {
    return PDA_NUMBER(count_of(run, &run->tables->lists[id]));
}

pda_value pda_run_list_contains(pda_run *run, pda_value id, pda_value value) {
    const pda_list *list = &run->tables->lists[id];
    for (uint32_t i = count_of(run, list); i-- > 0;)
        if (item_of(run, list, i) == value) return true;
    return false;
}

pda_value pda_run_list_get(pda_run *run, pda_value id, pda_value index, pda_value site) {
    const pda_list *list = &run->tables->lists[id];
    return has_index(run, list, index, site) ? item_of(run, list, (uint32_t)index / PDA_ONE) : 0;
}

void pda_run_list_set(pda_run *run, pda_value id, pda_value index, pda_value value, pda_value site) {
    const pda_list *list = &run->tables->lists[id];
    if (has_index(run, list, index, site)) own_list(run, list)[1 + (uint32_t)index / PDA_ONE] = value;
}

void pda_append_item(pda_value *list, uint32_t size, pda_value value) {
    list[0] = pda_item_count(list, size);
    if (list[0] == size) pda_copy_values(list + 1, list + 2, (size_t)--list[0]);
    list[0]++;
    list[list[0]] = value;
}

void pda_run_list_append(pda_run *run, pda_value id, pda_value value) {
    const pda_list *list = &run->tables->lists[id];
    pda_append_item(own_list(run, list), list->size, value);
}

void pda_run_list_clear(pda_run *run, pda_value id) {
    own_list(run, &run->tables->lists[id])[0] = 0;
}

pda_value pda_run_gather(pda_run *run, pda_value id) {
    const pda_list *list = &run->tables->lists[id];
    pda_value *members = pda_open_members(run);
    uint32_t count = count_of(run, list);
    for (uint32_t i = 0; i < count; i++) members[i] = item_of(run, list, i);
    return count;
}

pda_value pda_run_select(pda_run *run, pda_value selector, pda_value limit, pda_value around, pda_value within,
                         uint32_t count, const pda_value *values) {
    pda_value question[PDA_QUESTION_WORDS + 2 * PDA_MOST_VALUES];
    pda_copy_values(question, (const pda_value[]){selector, limit, around, within}, PDA_QUESTION_WORDS);
    pda_copy_values(question + PDA_QUESTION_WORDS, values, count);
    return run->tables->selector_service->select(run, question, PDA_QUESTION_WORDS + count);
}

pda_value pda_run_member(pda_run *run, pda_value index) {
    return pda_worker_of(run)->members[index];
}

void pda_run_keep(pda_run *run, pda_value index, pda_value member) {
    pda_worker_of(run)->members[index] = member;
}

void pda_run_release(pda_run *run) {
    pda_worker_of(run)->members -= pda_world_of(run)->member_room;
}
