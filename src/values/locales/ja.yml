# Japanese. The words are model-written. See en.yml and common.yml for what each list is for.
# Each character is a token.
with_common: true
parts:
  agreeing: はい | ええ | うん
  declining: いいえ | いえ | いや | ううん
  pleasant: (よろしく)? (お願い | おねがい) (します | いたします) | ください | 下さい | どうも | ありがとう (ございます)? | すみません | こんにちは | こんばんは | おはよう (ございます)?
  speaking: 私 | 僕 | です | ます | ません | たい | して | したい | ほしい | これ | それ | を
  small: <speaking> | は | が | に | の | で | と | も | ね | よ | する | します | もう | やっぱり | じゃあ | では
  asking: 何 | なに | なぜ | どうして | どうやって | どこ | いつ | 誰 | いくら | どれ
  not: ない | ません
  but: でも | けど | しかし
  stop: キャンセル | 中止 | 取り消し | 取り消す | 取消 | やめる | やめて | やめます | やめたい | 止めて | ストップ
  polite: です | だ | でございます

script: [Han, Hiragana, Katakana]
or: または
and: と
question: …* (ですか | ますか | ませんか | でしょうか)
skipping: スキップ | なし | ありません | ないです | わかりません | 分かりません
finishing: 以上です | 特に (ありません | ないです) | さようなら
polarity:
  "yes":
    - はーい | そう <polite>? | その (通り | とおり) <polite>? | もちろん <polite>? | (了解 | オッケー | オーケー | ok | 賛成) <polite>? | イエス | ぜひ | 是非
    - いい (よ | ですよ | ね | ですね) | それで (いい | 大丈夫) <polite>? | (わかり | 分かり | かしこまり) ました | わかった | 分かった | (承知 | 了解) (しました | いたしました)
    - (間違い | 問題) (ない <polite>? | ありません) | 合って (います | ます | る) | 正しい <polite>? | 同意します | (それで | よろしく)? (お願い | おねがい) (します | いたします)
  # Alone, these decline as often as they agree.
  with_yes: (大丈夫 | いい | 結構) <polite>? | ね | よ | どうぞ
  "no":
    - no | ノー | (違い | ちがい) ます | 違う | ちがう | (だめ | ダメ | 駄目 | 嫌 | いや | 不要 | 反対) <polite>? | (いり | 要り | 必要あり) ません | (いら | 要ら) ない <polite>?
    - そう (では | じゃ) (ない <polite>? | ありません) | やめて (おきます | おく) | 遠慮します | お断りします | 同意しません | 間違って (います | ます | る)
  with_no: (大丈夫 | いい | 結構 | けっこう) <polite>? | ね | よ | 今は | ごめんなさい
  neither: はいはい | いや ,? (お願い | おねがい) …*
  reservation: なら | たら | 場合 | 後で | あとで | 待って | 先に | 明日 | たぶん | 変更
  undoing: 削除 | 解約
text:
  sentence: ください
  no_answer: わかりません | 分かりません | ちょっと待って | ヘルプ
framing:
  time: 分
time:
  on_the_hour: 時
  minutes: {半: 30}
  whole_from: 0
  parts_of_day: {"午前 | 朝 の?": morning, "昼 の?": midday, "午後": pm, "(夜 | 夕方) の?": evening}
request:
  asking: …* (<asking> | ですか | ますか)
  cancel: {says: 終了 | もういい | やめ (ましょう | よう), beside: 全部 | 手続き}
  repeat: {says: もう (一度 | 一回) | 繰り返して, beside: 言って}
  skip: {says: スキップ | 飛ばして, beside: 質問}
  handoff: {says: オペレーター | 担当者 | 人間, beside: 話し | つないで | 繋いで | 代わって}
  unwanting: たく (ない | ありません) | (いら | 要ら) ない | (いり | 要り) ません | 不要 | 必要 は? (ない | ありません) | しないで
  calling_off: …* <stop>
  undoing: 削除 | 解除 | 解約 | 停止 | 消して | 返品
naming:
  stating: は
  in_english: {パスワード: [password], 暗証番号: [pin], カード (番号)?: [card], 口座 (番号)?: [account]}
switching:
  cue: で | に
  beside: 話 (して | せますか | しましょう) | 切り替えて | 変えて | 答えて | できますか
  topics: 言語 | 翻訳 | 何語
