use serde_json::{Map, json};

use super::Tokenizer;

const WORD_PIECES: &str =
    "[PAD] [UNK] [CLS] [SEP] [MASK] cafe card cards ##s ##less ca ##rd ' ? [ ] sep 我 想 a ##a";
const UNIGRAMS: [(&str, f64); 12] = [
    ("<s>", 0.0),
    ("<pad>", 0.0),
    ("</s>", 0.0),
    ("<unk>", 0.0),
    ("<mask>", 0.0),
    ("▁", -2.0),
    ("▁Kar", -3.0),
    ("▁Kart", -5.0),
    ("te", -3.0),
    ("e", -2.0),
    ("我想", -4.0),
    ("我", -3.0),
];

/// The pieces of a text, of which at most eight are read.
fn word_pieces(text: &str) -> String {
    let pieces: Vec<_> = WORD_PIECES.split(' ').collect();
    let vocab: Map<_, _> = (0..).zip(&pieces).map(|(id, piece)| (piece.to_string(), json!(id))).collect();
    let tokenizer =
        Tokenizer::word_piece(json!({"model": {"vocab": vocab}}).to_string().as_bytes(), 8).unwrap();
    tokenizer.tokens(text).iter().map(|id| pieces[*id as usize]).collect::<Vec<_>>().join(" ")
}

fn unigrams(text: &str) -> String {
    // A table that changes nothing: its length, 1,026 times 4 bytes, and then zeros.
    let normalizer =
        json!({"type": "Precompiled", "precompiled_charsmap": format!("CBAA{}==", "A".repeat(5474))});
    let file = json!({"normalizer": normalizer, "model": {"unk_id": 3, "vocab": UNIGRAMS}});
    let tokenizer = Tokenizer::unigram(file.to_string().as_bytes(), 8).unwrap();
    tokenizer.tokens(text).iter().map(|id| UNIGRAMS[*id as usize].0).collect::<Vec<_>>().join(" ")
}

#[test]
fn word_piece_takes_the_longest_pieces_of_plain_lower_case_words() {
    for (text, pieces) in [
        ("CAFÉ's cards?", "cafe ' [UNK] cards ?"),
        ("cardss\u{a0}cafeless", "cards ##s cafe ##less"),
        ("cardx card", "[UNK] card"),
        ("ca\0\u{200b}\u{fffd}rd\ncard", "card card"),
        ("a我想🙂", "a 我 想 [UNK]"),
        ("a[SEP]a [sep]", "a [SEP] a [ sep ]"),
        (&"a".repeat(100), "a ##a ##a ##a ##a ##a"),
        (&"a".repeat(101), "[UNK]"),
    ] {
        assert_eq!(word_pieces(text), format!("[CLS] {pieces} [SEP]"), "{text}");
    }
    assert_eq!(word_pieces(" "), "[CLS] [SEP]");
}

#[test]
fn unigram_takes_the_likeliest_pieces() {
    for (text, pieces) in [
        ("Karte", "▁Kar te"),
        ("Kart  e", "▁Kart ▁ e"),
        ("我想我", "▁ 我想 我"),
        ("🙂🙂e🙂", "▁ <unk> e <unk>"),
        ("Kart</s>Kart", "▁Kart </s> ▁Kart"),
    ] {
        assert_eq!(unigrams(text), format!("<s> {pieces} </s>"), "{text}");
    }
    assert_eq!(unigrams(""), "<s> </s>");
}

#[test]
fn a_long_text_is_cut_and_still_closed() {
    assert_eq!(word_pieces(&"card [MASK]".repeat(9999)), "[CLS] card [MASK] card [MASK] card [MASK] [SEP]");
    assert_eq!(unigrams(&format!("e{}", "我".repeat(9999))), "<s> ▁ e 我 我 我 我 </s>");
}
