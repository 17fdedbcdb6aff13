#include <gtest/gtest.h>

#include <random>

#include "assets/text/built_in_font.h"
#include "assets/text/lines.h"
#include "lambent/error.h"
#include "support/block_font.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

TextBlock in_blocks(std::string_view text, const LineRules& rules = {}) {
    return break_lines(shape_text(text, {{block_font(' ', 0xffff)}}), rules);
}

// The first character of each glyph, as they are seen, with | between lines.
std::u32string seen_in(const TextBlock& block) {
    std::u32string seen;
    for (float baseline = block.glyphs.front().pen.y; const PlacedGlyph& glyph : block.glyphs) {
        if (std::exchange(baseline, glyph.pen.y) != glyph.pen.y) seen += '|';
        seen += glyph.shape.first.code;
    }
    return seen;
}

TEST(Text, HasTheMeasuresOfItsFont) {
    const TextBlock block = in_blocks("abc\r\nd\n", {.spacing = 2});
    EXPECT_TRUE(near(block.size, {2.25, 5}));
    EXPECT_TRUE(near(block.glyphs[2].pen, {1.5, 0.75}));
    EXPECT_TRUE(near(block.glyphs[3].pen, {0, 2.75}));
    EXPECT_TRUE(near(in_blocks("").size, {0, 1}));
}

TEST(Text, IsKernedAndComposed) {
    const auto glyphs_of = [](std::string_view text) { return shape_text(text, {}).paragraphs[0].glyphs; };
    ASSERT_EQ(glyphs_of("e\u0301").size(), 1u);
    EXPECT_EQ(glyphs_of("e\u0301")[0].index, glyphs_of("\u00e9")[0].index);
    EXPECT_LT(glyphs_of("AV")[0].advance, glyphs_of("A")[0].advance);
}

TEST(Text, WrapsAtSpacesDashesAndIdeographsBeforeItSplitsAWord) {
    const auto wrapped = [](std::string_view text) { return seen_in(in_blocks(text, {.wrap_width = 5 * 0.75f})); };
    EXPECT_EQ(wrapped("ab cd ef"), U"ab cd|ef");
    EXPECT_EQ(wrapped("abc   def"), U"abc|def");
    EXPECT_EQ(wrapped("ab-cdef"), U"ab-|cdef");
    EXPECT_EQ(wrapped("a bcdefgh"), U"a|bcdef|gh");
    EXPECT_EQ(wrapped("一二三四五。六"), U"一二三四|五。六");
    EXPECT_EQ(seen_in(in_blocks("ab", {.wrap_width = 0})), U"a|b");
}

TEST(Text, AlignsEachLine) {
    for (const float share : {0.0f, 0.5f, 1.0f}) {
        const TextBlock block = in_blocks("ab\nc", {.align_width = 10, .align = share});
        EXPECT_FLOAT_EQ(block.glyphs[0].pen.x, share * (10 - 1.5f));
        EXPECT_FLOAT_EQ(block.glyphs[2].pen.x, share * (10 - 0.75f));
    }
}

TEST(Text, RunsFromRightToLeftWhereItsScriptDoes) {
    EXPECT_EQ(seen_in(in_blocks("a \u05d0\u05d1 \u05d2 b")), U"a \u05d2 \u05d1\u05d0 b");
    EXPECT_EQ(seen_in(in_blocks("\u05d0 1.5 \u05d1 ab!")), U"!ab \u05d1 1.5 \u05d0");
    const TextBlock block = in_blocks("\u05d0\u05d1", {.align_width = 10});
    EXPECT_FLOAT_EQ(block.caret_at(0), 10);
    EXPECT_FLOAT_EQ(block.caret_at(4), 8.5f);
}

TEST(Text, TakesEachCharacterFromTheFirstFontThatHasIt) {
    const ShapedText text = shape_text("ab\u4e00c\u4e01", {{block_font('a', 'a'), block_font(0x4e00, 0x4e00)}});
    std::vector<std::pair<int, bool>> found;
    for (const ShapedGlyph& glyph : text.paragraphs[0].glyphs) found.emplace_back(glyph.font, glyph.index != 0);
    EXPECT_EQ(found, (std::vector<std::pair<int, bool>>{{0, true}, {2, true}, {1, true}, {2, true}, {0, false}}));
}

TEST(Text, ShowsWhatIsNotUtf8AsTheReplacementCharacter) {
    EXPECT_EQ(seen_in(in_blocks("a\xffz\xc3")), U"a\ufffdz\ufffd");
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        std::string noise(random() % 40, ' ');
        for (char& byte : noise) byte = static_cast<char>(random());
        for (const PlacedGlyph& glyph : break_lines(shape_text(noise, {}), {.wrap_width = 3}).glyphs) {
            ASSERT_LT(glyph.shape.first.byte, noise.size());
            ASSERT_TRUE(std::isfinite(glyph.pen.x));
        }
    }
}

TEST(Font, CoversTheAreaOfItsOutline) {
    const GlyphImage image = block_font()->draw(1, 16, 0.25f);
    ASSERT_EQ(image.coverage.size, (Size{9, 8}));
    EXPECT_EQ(image.corner, glm::ivec2(0, -8));
    EXPECT_NEAR(image.coverage.at(0, 3), 0.75 * 255, 1.5);
    EXPECT_EQ(image.coverage.at(4, 3), 255);
    EXPECT_NEAR(image.coverage.at(8, 3), 0.25 * 255, 1.5);
}

TEST(Font, ThatIsBadIsRefusedByName) {
    const Folder folder;
    EXPECT_TRUE(refuses([&] { load_font(folder.write("notes.ttf", "no font")); }, {"notes.ttf", "not a TrueType"}));
    EXPECT_TRUE(refuses([&] { load_font(folder.write("empty.otf", "")); }, {"empty.otf"}));
    EXPECT_TRUE(refuses([&] { load_font(folder / "absent.ttf"); }, {"absent.ttf"}));
    EXPECT_TRUE(load_font(folder.write("good.ttf", block_font_file('a', 'z')))->has('q'));
}

TEST(Font, ThatIsDamagedIsRefusedOrDrawn) {
    std::mt19937 random(2);
    int drawn = 0;
    for (int round = 0; round < 300; ++round) {
        Bytes file = round % 10 ? block_font_file('a', 'z') : Bytes(std::from_range, bytes_of(built_in_font_file()));
        for (std::size_t i = 0; i < 2 + file.size() / 500; ++i) file[random() % file.size()] = random();
        if (round % 7 == 0) file.resize(random() % file.size());
        try {
            const Asset<Font> font{std::make_shared<const Font>(std::move(file))};
            const TextBlock block = break_lines(shape_text("quick fox", {{font}}), {.wrap_width = 2});
            for (const PlacedGlyph& glyph : block.glyphs)
                ASSERT_LT(block.fonts[glyph.shape.font]->draw(glyph.shape.index, 12, 0).coverage.size.area(), 20000u);
            ++drawn;
        } catch (const Error& error) {
            EXPECT_TRUE(mentions(error.what(), {"font"}));
        }
    }
    EXPECT_GT(drawn, 100);
}

}  // namespace
}  // namespace lambent::test
