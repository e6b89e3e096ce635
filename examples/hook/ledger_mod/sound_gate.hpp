// The part to copy into a mod: it stands in the dispatcher's place, and asks the ledger about each call.
#pragma once

#include "../require.hpp"
#include "game.hpp"
#include "journal.hpp"

class SoundGate : public Dispatcher {
  public:
    SoundGate(Dispatcher &original, uint32_t deepest_rollback, Journal journal);

    // The netcode calls these around each step that it makes the game run, and between rounds.
    void begin_step(uint32_t frame, LuxStepKind kind);
    void end_step();
    void new_round();

    // The game calls these.
    uint32_t play(const Request &request) override;
    void stop(Channel channel, uint8_t owner, uint32_t cue) override;
    void stop_all(uint8_t owner) override;
    void set(uint8_t owner, uint32_t index, float value) override;

  private:
    void drain();
    void send_start(const Request &request, uint32_t handle);
    void send_stop(const LuxKey &key);
    void send_stop_all(uint8_t owner);
    void send_value(const LuxKey &key, float value);

    Dispatcher &original_;
    Journal journal_;
    Owned<LuxLedger> ledger_{nullptr, lux_ledger_free};
};
