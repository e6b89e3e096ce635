#include <string.h>

#include "tour.h"

static void the_freeze_byte_stalls_only_p2_in_a_replay(void) {
    LuxTiming timing = lux_default_timing();
    float p1, p2;
    timing.fighters[LUX_SIDE_P1].state = timing.fighters[LUX_SIDE_P2].state = 2;
    timing.vm_freeze = 1;
    OK(lux_dilation(&timing, LUX_SIDE_P1, &p1));
    OK(lux_dilation(&timing, LUX_SIDE_P2, &p2));
    CHECK(p1 == 1 && p2 == 0);
    CHECK(lux_dilation(&timing, 2, &p1) == LUX_STATUS_BAD_ENUM);
}

static void a_cue_on_frame_3_fires_on_step_6_at_half_speed(void) {
    const LuxEntry entries[] = {{3, 0x77}, {0, 0x49}};
    LuxTimeline *timeline;
    LuxScheduler scheduler = {0};
    LuxFired fired;
    OK(lux_timeline_new(3, entries, 2, &timeline, NULL));
    for (int step = 0; step <= 6; ++step) {
        OK(lux_scheduler_step(&scheduler, timeline, 0.5f, &fired));
        CHECK(fired.count == (step == 0 || step == 6) && fired.finished == (step == 6));
    }
    CHECK(fired.payloads[0] == 0x77);
    lux_timeline_free(timeline);
}

static void a_tween_lands_on_its_target(void) {
    // A hook would pass (LuxTweenRecord *)(chara + 0x971A8).
    LuxTweenRecord tween = {0};
    float fraction = 0;
    OK(lux_tween_trigger(&tween, &fraction, 0.75f, 10, 1));
    for (int step = 0; step < 20; ++step) {
        CHECK(tween.value != 0.75f);
        OK(lux_tween_advance(&tween, &fraction, 0.5f));
    }
    CHECK(tween.value == 0.75f && tween.frames_left == 0);
}

static void banks_have_their_routed_paths(void) {
    char path[LUX_BANK_PATH_BYTES];
    size_t length;
    uint32_t character;
    OK(lux_character_id("2B", &character, NULL));
    OK(lux_weapon_bank_path(character, 1, path, sizeof path, &length));
    CHECK(strcmp(path, "DLC/01/Sound/_resource/SE/Weapon/CS_060_1.acb") == 0 && length == strlen(path));
    OK(lux_voice_bank_path(character, LUX_LANGUAGE_EN, LUX_VOICE_BANK_OPTION, path, sizeof path, &length));
    CHECK(strcmp(path, "Sound/_resource/Voice/US/Character_Voice/E_VO_CV_060_OPTION.acb") == 0);
    CHECK(lux_weapon_bank_path(character, 1, path, 8, &length) == LUX_STATUS_SHORT_BUFFER);
}

void tour_audio(void) {
    the_freeze_byte_stalls_only_p2_in_a_replay();
    a_cue_on_frame_3_fires_on_step_6_at_half_speed();
    a_tween_lands_on_its_target();
    banks_have_their_routed_paths();
}
