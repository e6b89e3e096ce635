#include "tour.h"

static LuxBlade a_sword_held_up(void) {
    const LuxCapsuleRecord sword = {.capsule_type = 2, .local_offset_b = {12, 0, 0}};
    const LuxMatrix hand = {{{0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 100, 1}}};
    LuxBlade blade;
    OK(lux_capsule_to_world(&sword, &hand, &hand, &blade));
    CHECK(blade.tip[0] == 0 && blade.tip[1] == 120 && blade.tip[2] == 100);
    return blade;
}

static void slots_come_in_the_games_order(LuxTraceSlots *slots) {
    LuxSlotRecord records[LUX_MAX_SLOTS];
    size_t count;
    for (uint8_t tag = 1; tag <= 3; ++tag) OK(lux_trace_slots_open(slots, tag));
    OK(lux_trace_slots_close(slots, 1));
    OK(lux_trace_slots_close(slots, 3));
    OK(lux_trace_slots_open(slots, 4));
    OK(lux_trace_slots_open(slots, 5));
    OK(lux_trace_slots_records(slots, records, LUX_MAX_SLOTS, &count));
    CHECK(count == 3 && records[0].tag == 5 && records[1].tag == 2 && records[2].tag == 4);
    CHECK(lux_trace_slots_records(slots, records, 2, &count) == LUX_STATUS_SHORT_BUFFER && count == 3);
}

static void a_slot_stays_live_for_six_refreshes_without_its_blade(LuxTraceSlots *slots) {
    const LuxBlade blade = a_sword_held_up();
    LuxSlot slot;
    OK(lux_trace_slots_refresh(slots, &blade, 1));
    for (int refresh = 0; refresh <= 6; ++refresh) {
        OK(lux_trace_slots_refresh(slots, NULL, 0));
        OK(lux_trace_slots_get(slots, blade.tag, &slot));
        CHECK(slot.live == (refresh < 6) && slot.blade.tip[1] == 120);
    }
}

void tour_trace(void) {
    LuxTraceSlots *slots, *snapshot;
    LuxSlot slot;
    OK(lux_trace_slots_new(&slots, NULL));
    OK(lux_trace_slots_new(&snapshot, NULL));
    slots_come_in_the_games_order(slots);
    a_slot_stays_live_for_six_refreshes_without_its_blade(slots);

    OK(lux_trace_slots_copy(snapshot, slots));
    OK(lux_trace_slots_close(slots, 0));
    CHECK(lux_trace_slots_get(slots, 2, &slot) == LUX_STATUS_NOT_FOUND);
    OK(lux_trace_slots_get(snapshot, 2, &slot));
    lux_trace_slots_free(snapshot);
    lux_trace_slots_free(slots);
}
