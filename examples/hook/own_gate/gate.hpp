// A mod's own gate, with no ledger: it holds each frame's calls back until the frame can no longer be
// rolled back. Every sound is late, and none is wrong, unless the planted fault is on.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

template <class Call> class HoldingGate {
  public:
    HoldingGate(uint32_t window, bool planted_fault) : window_(window), planted_fault_(planted_fault) {}

    void begin_step(uint32_t frame) {
        frame_ = frame;
        has_asked_ = false;
        // A rerun takes back all that the frame asked for. The fault waits for the rerun's first call to do
        // that, so a frame that turns out to be silent keeps its wrong guess.
        if (!planted_fault_) held_.erase(frame);
    }

    void ask(const Call &call) {
        if (!has_asked_) held_.erase(frame_);
        has_asked_ = true;
        held_[frame_].push_back(call);
    }

    template <class Send> void end_step(Send send) {
        if (frame_ >= window_) confirm(frame_ - window_, send);
    }

    template <class Send> void confirm(uint32_t frame, Send send) {
        for (; !held_.empty() && held_.begin()->first <= frame; held_.erase(held_.begin())) {
            for (const Call &call : held_.begin()->second) send(call);
        }
    }

  private:
    uint32_t window_, frame_ = 0;
    bool planted_fault_, has_asked_ = false;
    std::map<uint32_t, std::vector<Call>> held_;
};
