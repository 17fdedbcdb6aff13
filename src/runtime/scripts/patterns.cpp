// Lua's patterns, as section 6.4.1 of its manual has them.
#include <algorithm>
#include <cctype>
#include <utility>

#include "runtime/scripts/sandbox.h"

namespace lambent::lua {
namespace {

constexpr std::size_t none = std::string_view::npos;

// Lua reports these itself, when it gets that far.
struct Malformed {};

bool is_in_class(unsigned char letter, unsigned char name) {
    constexpr std::string_view names = "acdglpsuwx";
    constexpr int (*tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                     ispunct, isspace, isupper, isalnum, isxdigit};
    const std::size_t known = names.find(static_cast<char>(std::tolower(name)));
    return known == none ? letter == name : (tests[known](letter) != 0) == (std::islower(name) != 0);
}

class Matcher {
public:
    Matcher(std::string_view subject, const std::function<void()>& tick) : subject_(subject), tick_(tick) {}

    void spend(std::size_t steps) {
        spent_ += steps;
        if (spent_ < 1 << 16) return;
        spent_ = 0;
        tick_();
    }

    // Where the match that starts there ends, or else none.
    std::size_t match(std::size_t at, std::string_view pattern, int depth = 0) {
        if (depth > 200) throw Malformed();
        for (; !pattern.empty() && at != none; spend(1)) {
            if (pattern[0] == '(' || pattern[0] == ')') return match_capture(at, pattern, depth);
            if (pattern == "$") return at == subject_.size() ? at : none;
            if (pattern.size() > 1 && pattern[0] == '%' && std::string_view("bf0123456789").contains(pattern[1])) {
                at = match_special(at, pattern);
                continue;
            }
            const std::string_view item = take_item(pattern);
            const auto fits = [&](std::size_t place) { return place < subject_.size() && has(item, subject_[place]); };
            if (pattern.empty() || !std::string_view("?*+-").contains(pattern[0])) {
                at = fits(at) ? at + 1 : none;
                continue;
            }
            const char repeat = pattern[0];
            pattern.remove_prefix(1);
            if (!fits(at) && repeat == '+') return none;
            if (!fits(at)) continue;
            if (repeat == '?') {
                if (const std::size_t end = match(at + 1, pattern, depth + 1); end != none) return end;
                continue;
            }
            if (repeat == '-') {
                for (;; ++at) {
                    if (const std::size_t end = match(at, pattern, depth + 1); end != none || !fits(at)) return end;
                }
            }
            std::size_t last = at;
            while (fits(last)) ++last;
            for (;; --last) {
                const std::size_t end = match(last, pattern, depth + 1);
                if (end != none || last == at + (repeat == '+')) return end;
            }
        }
        return at;
    }

private:
    struct Capture {
        std::size_t start = 0;
        std::size_t end = none;  // while it is open
        bool is_position = false;
    };

    // One character, a class or a set.
    std::string_view take_item(std::string_view& pattern) {
        std::size_t size = pattern[0] == '%' ? 2 : 1;
        if (pattern[0] == '[') {
            size += pattern.starts_with("[^");
            do {
                size += size < pattern.size() && pattern[size] == '%' ? 2 : 1;
            } while (size < pattern.size() && pattern[size] != ']');
            ++size;
        }
        if (size > pattern.size()) throw Malformed();
        spend(size);
        return std::exchange(pattern, pattern.substr(size)).substr(0, size);
    }

    bool has(std::string_view item, unsigned char letter) {
        spend(item.size());
        const auto at = [&](std::size_t i) { return static_cast<unsigned char>(item[i]); };
        if (item[0] != '[') return item[0] == '%' ? is_in_class(letter, at(1)) : item[0] == '.' || at(0) == letter;
        const bool excludes = item[1] == '^';
        for (std::size_t i = 1 + excludes; i + 1 < item.size(); ++i) {
            const bool is_class = item[i] == '%';
            const bool is_range = !is_class && item[i + 1] == '-' && i + 3 < item.size();
            if (is_class ? is_in_class(letter, at(i + 1)) : at(i) <= letter && letter <= at(is_range ? i + 2 : i))
                return !excludes;
            i += is_class ? 1 : is_range ? 2 : 0;
        }
        return excludes;
    }

    std::size_t match_capture(std::size_t at, std::string_view pattern, int depth) {
        const std::vector<Capture> before = captures_;
        const bool is_position = pattern.starts_with("()");
        if (pattern[0] == '(') {
            captures_.push_back({at, is_position ? at : none, is_position});
        } else {
            const auto open = std::ranges::find(captures_.rbegin(), captures_.rend(), none, &Capture::end);
            if (open == captures_.rend()) throw Malformed();
            open->end = at;
        }
        const std::size_t end = match(at, pattern.substr(1 + is_position), depth + 1);
        captures_ = before;
        return end;
    }

    // A balance, a frontier, or an earlier capture again.
    std::size_t match_special(std::size_t at, std::string_view& pattern) {
        const char kind = pattern[1];
        pattern.remove_prefix(2);
        if (kind == 'f') {
            if (!pattern.starts_with('[')) throw Malformed();
            const std::string_view set = take_item(pattern);
            return !has(set, at > 0 ? subject_[at - 1] : 0) && has(set, at < subject_.size() ? subject_[at] : 0) ? at
                                                                                                                 : none;
        }
        if (kind == 'b') {
            if (pattern.size() < 2) throw Malformed();
            const std::string_view pair = std::exchange(pattern, pattern.substr(2));
            if (!subject_.substr(at).starts_with(pair[0])) return none;
            for (std::size_t open = 1; ++at < subject_.size(); spend(1)) {
                if (subject_[at] == pair[1] && --open == 0) return at + 1;
                if (subject_[at] != pair[1] && subject_[at] == pair[0]) ++open;
            }
            return none;
        }
        const auto index = static_cast<std::size_t>(kind - '1');
        if (index >= captures_.size() || captures_[index].end == none) throw Malformed();
        const auto [start, end, is_position] = captures_[index];
        spend(end - start);
        return !is_position && subject_.substr(at).starts_with(subject_.substr(start, end - start)) ? at + end - start
                                                                                                    : none;
    }

    std::string_view subject_;
    const std::function<void()>& tick_;
    std::vector<Capture> captures_;
    std::size_t spent_ = 0;
};

}  // namespace

std::size_t rehearse(const Search& search, const std::function<void()>& tick) {
    const std::string_view subject = search.subject;
    const bool is_anchored = search.can_anchor && !search.is_plain && search.pattern.starts_with('^');
    const std::string_view pattern = search.pattern.substr(is_anchored);
    Matcher matcher(subject, tick);
    std::size_t found = 0;
    try {
        std::size_t last_end = none;
        for (std::size_t at = search.start; at <= subject.size() && found < search.matches;) {
            const std::size_t end = !search.is_plain                          ? matcher.match(at, pattern)
                                    : subject.substr(at).starts_with(pattern) ? at + pattern.size()
                                                                              : none;
            matcher.spend(search.is_plain ? 1 + pattern.size() / 64 : 1);
            const bool is_new = end != none && end != last_end;
            found += is_new;
            if (is_anchored) break;
            at = is_new ? last_end = end : at + 1;
        }
    } catch (const Malformed&) {
        return found;
    }
    return found;
}

}  // namespace lambent::lua
