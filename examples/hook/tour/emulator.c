#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tour.h"

static const char SCENARIO[] =
    "ticks = 30\n"
    "window = 8\n"
    "moves.slash = { length = 20, events = [{ frame = 3, do = 'sound', cue = 12 }] }\n"
    "input = [{ frame = 5, side = 'p1', do = 'play', move = 'slash' }]\n";

static LuxEmulator *new_emulator(void) {
    const LuxEmulatorSettings settings = lux_emulator_default_settings();
    LuxEmulator *emulator;
    LuxError error;
    const LuxStatus status = lux_emulator_new(SCENARIO, &settings, &emulator, &error);
    check(status == LUX_STATUS_OK, error.message, __FILE__, __LINE__);
    return emulator;
}

// Runs up to a frame, prints each cue, and counts them.
static int cues_until(LuxEmulator *emulator, uint32_t frame) {
    int cues = 0;
    LuxTickResult tick;
    do {
        OK(lux_emulator_tick(emulator, &tick));
        for (uint32_t index = 0; index < tick.events; ++index) {
            LuxEvent event;
            char line[512];
            size_t length;
            OK(lux_emulator_event(emulator, index, &event));
            if (strcmp(event.name, "cue") != 0) continue;
            CHECK(event.frame == 8 && event.cue.id == 12 && event.cue.gate == LUX_CUE_GATE_SUBMITTED);
            OK(lux_emulator_event_json(emulator, index, line, sizeof line, &length));
            puts(line);
            ++cues;
        }
    } while (tick.next_frame < frame);
    return cues;
}

static void copy_state(LuxEmulator *to, const LuxEmulator *from) {
    size_t size;
    CHECK(lux_emulator_save(from, NULL, 0, &size) == LUX_STATUS_SHORT_BUFFER);
    void *saved = malloc(size);
    OK(lux_emulator_save(from, saved, size, &size));
    OK(lux_emulator_load(to, saved, size, NULL));
    free(saved);
}

void tour_emulator(void) {
    LuxEmulator *rolled_back = new_emulator(), *loaded = new_emulator();
    LuxAudit audit;
    uint64_t hashes[2];

    CHECK(cues_until(rolled_back, 10) == 1);
    copy_state(loaded, rolled_back);

    // The game's own policy plays the cue again when its frame is rerun, and the battle is none the worse.
    OK(lux_emulator_tool(rolled_back, LUX_TOOL_ROLLBACK, 3));
    CHECK(cues_until(rolled_back, 15) == 1 && cues_until(loaded, 15) == 0);
    OK(lux_emulator_audit(rolled_back, &audit));
    OK(lux_emulator_hash(rolled_back, &hashes[0]));
    OK(lux_emulator_hash(loaded, &hashes[1]));
    CHECK(audit.doubled == 1 && hashes[0] == hashes[1]);

    lux_emulator_free(loaded);
    lux_emulator_free(rolled_back);
}
