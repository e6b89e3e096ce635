// The same trial inside a test of your own: `own_gate_trial SCENARIO`. It exits with 0 if the mended gate
// passes on both machines of every match, and the faulty one does not.

#include <cstdio>

#include "../require.hpp"
#include "gate.hpp"

namespace {

constexpr uint64_t MATCHES = 3;

bool passes(const char *scenario, uint64_t seed, LuxSide peer, bool planted_fault) {
    LuxTrialSettings settings = lux_trial_default_settings();
    settings.seed = seed;
    settings.peer = peer;
    LuxTrial *trial;
    LuxError error;
    require(lux_trial_open(scenario, &settings, &trial, &error), &error);

    LuxLedgerSettings channels;
    require(lux_trial_ledger_settings(trial, &channels));
    HoldingGate<LuxCall> gate(channels.window, planted_fault);
    const auto send = [trial](const LuxCall &call) { require(lux_trial_deliver(trial, &call)); };

    LuxCall call;
    while (lux_trial_next(trial, &call) == LUX_STATUS_OK) {
        switch (call.kind) {
        case LUX_CALL_KIND_BEGIN_STEP: gate.begin_step(call.frame); break;
        case LUX_CALL_KIND_END_STEP: gate.end_step(send); break;
        case LUX_CALL_KIND_CONFIRM: gate.confirm(call.frame, send); break;
        case LUX_CALL_KIND_START:
        case LUX_CALL_KIND_STOP:
        case LUX_CALL_KIND_STOP_ALL:
        case LUX_CALL_KIND_SET: gate.ask(call); break;
        default: break;
        }
    }

    LuxCounts counts;
    require(lux_trial_verdict(trial, &counts));
    lux_trial_free(trial);
    return counts.passes;
}

int failed_runs(const char *scenario, bool planted_fault) {
    int failed = 0;
    for (uint64_t seed = 0; seed < MATCHES; ++seed) {
        for (const LuxSide peer : {LUX_SIDE_P1, LUX_SIDE_P2}) failed += !passes(scenario, seed, peer, planted_fault);
    }
    return failed;
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 2) {
        std::fputs("usage: own_gate_trial SCENARIO\n", stderr);
        return 2;
    }
    const int faulty = failed_runs(argv[1], true), mended = failed_runs(argv[1], false);
    std::printf("runs that fail: %d with the planted fault, %d without\n", faulty, mended);
    return faulty > 0 && mended == 0 ? 0 : 1;
}
