#include "sound_gate.hpp"

#include <algorithm>
#include <cstring>

#include "loops.h"

static_assert(sizeof(Request) <= LUX_PAYLOAD_BYTES, "a request is its own payload");

SoundGate::SoundGate(Dispatcher &original, uint32_t deepest_rollback, Journal journal)
    : original_(original), journal_(journal) {
    LuxLedgerSettings settings = lux_ledger_default_settings();
    settings.window = deepest_rollback;
    settings.stop_by[VOICES] = LUX_STOP_BY_OWNER;
    settings.stop_by[EFFECTS] = LUX_STOP_BY_ALL;
    journal_.settings(settings);

    LuxLedger *ledger;
    LuxError error;
    require(lux_ledger_new(&settings, &ledger, &error), &error);
    ledger_.reset(ledger);
}

void SoundGate::begin_step(uint32_t frame, LuxStepKind kind) {
    journal_.begin_step(frame, kind);
    require(lux_ledger_begin_step(ledger_.get(), frame, kind));
}

void SoundGate::end_step() {
    journal_.end_step();
    require(lux_ledger_end_step(ledger_.get()));
    drain();
}

void SoundGate::new_round() {
    journal_.reset();
    require(lux_ledger_reset(ledger_.get(), true));
    drain();
}

uint32_t SoundGate::play(const Request &request) {
    const LuxKey key{request.channel, request.owner, request.cue, 0};
    // A mod that does not know which cues loop passes LUX_PLAYBACK_UNKNOWN.
    const bool loops = request.channel == SOUNDS && std::count(LUX_LOOPS, LUX_LOOPS + LUX_LOOP_COUNT, request.cue) > 0;
    const LuxPlayback playback = loops ? LUX_PLAYBACK_LOOP : LUX_PLAYBACK_ONE_SHOT;
    journal_.start(key, playback);

    LuxAnswer answer;
    require(lux_ledger_start(ledger_.get(), &key, playback, &request, sizeof request, &answer));
    if (answer.verdict == LUX_VERDICT_STOP_THEN_FORWARD) send_stop(answer.voice.key);
    if (answer.verdict != LUX_VERDICT_SUPPRESS) send_start(request, answer.handle);
    return answer.handle;
}

void SoundGate::stop(Channel channel, uint8_t owner, uint32_t cue) {
    const LuxKey key{channel, owner, cue, 0};
    journal_.stop(key);

    LuxAnswer answer;
    require(lux_ledger_stop(ledger_.get(), &key, &answer));
    if (answer.verdict == LUX_VERDICT_FORWARD) send_stop(key);
}

void SoundGate::stop_all(uint8_t owner) {
    journal_.stop_all(owner);

    LuxAnswer answer;
    require(lux_ledger_stop_all(ledger_.get(), owner, &answer));
    if (answer.verdict == LUX_VERDICT_FORWARD) send_stop_all(owner);
}

void SoundGate::set(uint8_t owner, uint32_t index, float value) {
    const LuxKey key{VALUES, owner, index, 0};
    journal_.set(key, value);

    LuxAnswer answer;
    require(lux_ledger_set(ledger_.get(), &key, value, &answer));
    if (answer.verdict == LUX_VERDICT_FORWARD) send_value(key, value);
}

void SoundGate::drain() {
    LuxAction action;
    while (lux_ledger_poll(ledger_.get(), &action) == LUX_STATUS_OK) {
        switch (action.kind) {
        case LUX_ACTION_KIND_START:
            if (action.voice.handle != LUX_NO_HANDLE) send_stop(action.voice.key);
            Request request;
            std::memcpy(&request, action.payload, sizeof request);
            send_start(request, action.handle);
            break;
        case LUX_ACTION_KIND_END: send_stop(action.voice.key); break;
        case LUX_ACTION_KIND_STOP: send_stop(action.key); break;
        case LUX_ACTION_KIND_STOP_ALL: send_stop_all(action.key.owner); break;
        case LUX_ACTION_KIND_SET:
            float value;
            std::memcpy(&value, action.payload, sizeof value);
            send_value(action.key, value);
            break;
        default: break; // The rest are reports.
        }
    }
}

void SoundGate::send_start(const Request &request, uint32_t handle) {
    journal_.deliver("start", {request.channel, request.owner, request.cue, 0});
    require(lux_ledger_bind(ledger_.get(), handle, original_.play(request)));
}

void SoundGate::send_stop(const LuxKey &key) {
    journal_.deliver("stop", key);
    original_.stop(static_cast<Channel>(key.channel), key.owner, key.id);
}

void SoundGate::send_value(const LuxKey &key, float value) {
    journal_.deliver_value(key, value);
    original_.set(key.owner, key.id, value);
}

void SoundGate::send_stop_all(uint8_t owner) {
    journal_.deliver_stop_all(owner);
    original_.stop_all(owner);
}
