// Plays two rounds against a lagging opponent, and compares what was heard with a run without lag.
//
//   ledger_mod [JOURNAL]     through the ledger; `lux audit` reads the journal
//   ledger_mod --no-ledger   as the game would sound without the mod
//
// It exits with 0 if each cue was heard once and nothing else was left playing or glowing.

#include <algorithm>
#include <map>
#include <random>
#include <string_view>
#include <tuple>

#include "sound_gate.hpp"

namespace {

constexpr uint32_t ROUNDS = 2, FRAMES = Battle::ROUND_FRAMES, MAX_LAG = 7;

// Each fighter starts a move every 10 to 25 frames, up to the round's last half second.
std::vector<Inputs> true_inputs(uint32_t round) {
    std::mt19937 random(round);
    std::vector<Inputs> inputs(FRAMES);
    for (size_t side = 0; side < 2; ++side) {
        for (size_t frame = side; frame < FRAMES - 30; frame += 10 + random() % 16) {
            inputs[frame][side] = random() % 3 ? Move::SLASH : Move::CHARGE;
        }
    }
    return inputs;
}

// P2's inputs arrive late, and until then are taken to be nothing. Each arrival is a rollback.
void play_online(uint32_t round, Dispatcher &audio, SoundGate *gate) {
    const std::vector<Inputs> inputs = true_inputs(round);
    std::mt19937 random(round);
    std::vector<Battle> before(FRAMES + 1, Battle{round});
    uint32_t arrived = 0;
    for (uint32_t live = 0; live < FRAMES; ++live) {
        const uint32_t first_guess = arrived, lag = 1 + static_cast<uint32_t>(random() % MAX_LAG);
        arrived = std::max(arrived + lag, live + 1) - lag;
        for (uint32_t frame = arrived > first_guess ? first_guess : live; frame <= live; ++frame) {
            Battle battle = before[frame];
            if (gate) gate->begin_step(frame, frame == live ? LUX_STEP_KIND_LIVE : LUX_STEP_KIND_RESIMULATED);
            battle.step({inputs[frame][0], frame < arrived ? inputs[frame][1] : Move::NONE}, audio);
            if (gate) gate->end_step();
            before[frame + 1] = battle;
        }
    }
    if (gate) gate->new_round();
}

bool judge(const Mixer &heard, const Mixer &truth) {
    const auto name = [](const Request &request) {
        return std::tuple{request.round, request.frame, request.owner, request.cue};
    };
    std::map<decltype(name({})), int> starts;
    for (const Mixer::Voice &voice : truth.voices) starts[name(voice.request)] = 0;

    int doubled = 0, lost = 0, cancelled = 0, ghosts = 0, stuck = 0;
    for (const auto &[request, stopped] : heard.voices) {
        stuck += request.cue == HUM && !stopped;
        if (const auto count = starts.find(name(request)); count != starts.end()) {
            doubled += count->second++ > 0;
        } else {
            ++(stopped ? cancelled : ghosts);
        }
    }
    for (const auto &cue : starts) lost += cue.second == 0;
    std::printf("cues %d: doubled %d, lost %d, ghosts %d, stuck loops %d, wrong guesses cancelled %d\n",
                static_cast<int>(starts.size()), doubled, lost, ghosts, stuck, cancelled);
    return doubled + lost + ghosts + stuck == 0 && heard.glows == truth.glows;
}

} // namespace

int main(int argc, char **argv) {
    if (lux_abi_version() != LUX_ABI_VERSION) {
        std::fputs("the Lux library does not match lux.h\n", stderr);
        return 2;
    }
    const bool gated = argc < 2 || std::string_view(argv[1]) != "--no-ledger";
    std::FILE *journal = nullptr;
    if (gated && argc > 1 && !(journal = std::fopen(argv[1], "w"))) {
        std::perror(argv[1]);
        return 2;
    }

    Mixer heard, truth;
    SoundGate gate(heard, MAX_LAG, Journal(journal));
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        gated ? play_online(round, gate, &gate) : play_online(round, heard, nullptr);
        Battle offline{round};
        for (const Inputs &pressed : true_inputs(round)) offline.step(pressed, truth);
    }
    if (journal && std::fclose(journal) != 0) {
        std::perror(argv[1]);
        return 2;
    }
    return judge(heard, truth) ? 0 : 1;
}
