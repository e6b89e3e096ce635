// Writes what a gate is asked and what it delivers, as the JSON Lines that `lux audit` reads.
#pragma once

#include <cstdio>

#include "lux.h"

class Journal {
  public:
    // The caller closes the file. With none, nothing is written.
    explicit Journal(std::FILE *file) : file_(file) {}

    void settings(const LuxLedgerSettings &settings) {
        line("settings", R"(,"window":%u,"rewind":%u)", settings.window, settings.rewind);
        static const char *const ways[] = {"handle", "newest", "owner", "all"};
        for (unsigned channel = 0; channel < LUX_CHANNELS; ++channel) {
            const uint8_t way = settings.stop_by[channel];
            if (way == LUX_STOP_BY_NEWEST) continue;
            line("channel", R"(,"channel":%u,"stop_by":"%s")", channel, ways[way]);
        }
    }

    void begin_step(uint32_t frame, LuxStepKind kind) {
        static const char *const kinds[] = {"live", "skipped", "resimulated", "revisited"};
        line("begin_step", R"(,"frame":%u,"kind":"%s")", frame, kinds[kind]);
    }

    void start(const LuxKey &key, LuxPlayback playback) {
        static const char *const loops[] = {"", R"(,"loops":false)", R"(,"loops":true)"};
        line("start", R"(,"channel":%d,"owner":%d,"id":%u,"sub_id":%u%s)",
             key.channel, key.owner, key.id, key.sub_id, loops[playback]);
    }

    void stop(const LuxKey &key) {
        line("stop", R"(,"channel":%d,"owner":%d,"id":%u,"sub_id":%u)",
             key.channel, key.owner, key.id, key.sub_id);
    }

    void set(const LuxKey &key, float value) {
        line("set", R"(,"channel":%d,"owner":%d,"id":%u,"value":%.9g)", key.channel, key.owner, key.id, value);
    }

    void stop_all(uint8_t owner) { line("stop_all", R"(,"owner":%d)", owner); }
    void end_step() { line("end_step", "%s", ""); }
    void reset() { line("reset", "%s", ""); }

    // A call that really reached the game. From these `lux audit` judges the mod itself, as `as-heard`.
    void deliver(const char *deed, const LuxKey &key) {
        line("deliver", R"(,"do":"%s","channel":%d,"owner":%d,"id":%u,"sub_id":%u)",
             deed, key.channel, key.owner, key.id, key.sub_id);
    }

    void deliver_value(const LuxKey &key, float value) {
        line("deliver", R"(,"do":"set","channel":%d,"owner":%d,"id":%u,"value":%.9g)",
             key.channel, key.owner, key.id, value);
    }

    void deliver_stop_all(uint8_t owner) { line("deliver", R"(,"do":"stop_all","owner":%d)", owner); }

  private:
    template <class... Values> void line(const char *call, const char *fields, Values... values) {
        if (!file_) return;
        std::fprintf(file_, R"({"call":"%s")", call);
        std::fprintf(file_, fields, values...);
        std::fputs("}\n", file_);
    }

    std::FILE *file_;
};
