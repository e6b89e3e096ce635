// A mock of the game: a deterministic battle that asks a dispatcher for sounds, and a mixer that plays them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

enum Channel : uint8_t { SOUNDS, VOICES, EFFECTS, VALUES };
enum Cue : uint32_t { GLOW = 0, SHOUT = 3, SWING = 0x49, HUM = 0x77, SPARK = 0x810 };

// The real request has 0x48 bytes, and no round or frame. Those let the example check what was heard.
struct Request {
    Channel channel;
    uint8_t owner;
    Cue cue;
    uint32_t round, frame;
};

// The slots of g_pLuxVfxDispatcher that a mod replaces.
struct Dispatcher {
    virtual ~Dispatcher() = default;
    virtual uint32_t play(const Request &request) = 0;
    virtual void stop(Channel channel, uint8_t owner, uint32_t cue) = 0;
    virtual void stop_all(uint8_t owner) = 0;
    virtual void set(uint8_t owner, uint32_t index, float value) = 0;
};

// As in the game, a stop reaches the newest copy of a sound, all of an owner's lines, or every copy of an effect.
struct Mixer : Dispatcher {
    struct Voice {
        Request request;
        bool stopped;
    };
    std::vector<Voice> voices;
    std::array<float, 2> glows{};

    uint32_t play(const Request &request) override {
        voices.push_back({request, false});
        return static_cast<uint32_t>(voices.size());
    }

    void stop(Channel channel, uint8_t owner, uint32_t cue) override {
        for (auto voice = voices.rbegin(); voice != voices.rend(); ++voice) {
            const Request &playing = voice->request;
            const bool named = channel == VOICES || playing.cue == cue;
            if (named && playing.channel == channel && playing.owner == owner) {
                voice->stopped = true;
                if (channel == SOUNDS) return;
            }
        }
    }

    void stop_all(uint8_t owner) override {
        stop(SOUNDS, owner, HUM);
        stop(VOICES, owner, 0);
        stop(EFFECTS, owner, SPARK);
    }

    void set(uint8_t owner, uint32_t, float value) override { glows[owner] = value; }
};

enum class Move : uint8_t { NONE, SLASH, CHARGE };
using Inputs = std::array<Move, 2>;

// A copy of this is a snapshot.
struct Battle {
    static constexpr uint32_t ROUND_FRAMES = 600;

    uint32_t round = 0, frame = 0;
    Inputs moves{};
    std::array<uint32_t, 2> began{};

    // A slash swings, sparks and then shouts. A charge hums and glows until it ends. A new move cuts either short.
    void step(Inputs pressed, Dispatcher &audio) {
        for (uint8_t side = 0; side < 2; ++side) {
            if (moves[side] != Move::NONE && (pressed[side] != Move::NONE || frame - began[side] == 20)) {
                if (moves[side] == Move::CHARGE) audio.stop(SOUNDS, side, HUM);
                if (moves[side] == Move::CHARGE) audio.set(side, GLOW, 0);
                moves[side] = Move::NONE;
            }
            if (pressed[side] != Move::NONE) {
                moves[side] = pressed[side];
                began[side] = frame;
            }
            const uint32_t age = frame - began[side];
            if (moves[side] == Move::SLASH && age == 0) audio.play({SOUNDS, side, SWING, round, frame});
            if (moves[side] == Move::SLASH && age == 1) audio.play({EFFECTS, side, SPARK, round, frame});
            if (moves[side] == Move::SLASH && age == 12) audio.play({VOICES, side, SHOUT, round, frame});
            if (moves[side] == Move::CHARGE && age == 2) audio.play({SOUNDS, side, HUM, round, frame});
            if (moves[side] == Move::CHARGE && age == 2) audio.set(side, GLOW, 1);
            if (frame + 1 == ROUND_FRAMES) audio.stop_all(side);
        }
        ++frame;
    }
};
