// The gate as a program for `lux rollback SCENARIO --gate ./own_gate`: a journal in, deliveries out.

#include <iostream>
#include <string>

#include "gate.hpp"

namespace {

#ifdef PLANTED_FAULT
constexpr bool IS_FAULTY = true;
#else
constexpr bool IS_FAULTY = false;
#endif

// A value as it is written, or nothing. Lux writes flat objects with no spaces, so this needs no parser.
std::string field(const std::string &line, const std::string &key) {
    const size_t found = line.find('"' + key + "\":");
    if (found == std::string::npos) return "";
    const size_t first = found + key.size() + 3;
    return line.substr(first, line.find_first_of(",}", first) - first);
}

uint32_t number(const std::string &line, const std::string &key) {
    return static_cast<uint32_t>(std::stoul(field(line, key)));
}

} // namespace

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string line;
    if (!std::getline(std::cin, line)) return 1;
    HoldingGate<std::string> gate(number(line, "window"), IS_FAULTY);

    // A delivery has the tick of the line that was read last.
    const auto send = [&line](const std::string &request) {
        std::cout << R"({"call":"deliver","tick":)" << field(line, "tick") << R"(,"do":)" << field(request, "call");
        for (const char *key : {"channel", "owner", "id", "sub_id", "value"}) {
            if (const std::string value = field(request, key); !value.empty()) std::cout << ",\"" << key << "\":" << value;
        }
        std::cout << "}\n";
    };
    while (std::getline(std::cin, line)) {
        const std::string call = field(line, "call");
        if (call == R"("begin_step")") gate.begin_step(number(line, "frame"));
        else if (call == R"("end_step")") gate.end_step(send);
        else if (call == R"("confirm")") gate.confirm(number(line, "frame"), send);
        else if (call == R"("start")" || call == R"("stop")" || call == R"("stop_all")" || call == R"("set")") gate.ask(line);
    }
}
