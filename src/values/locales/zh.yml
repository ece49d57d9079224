# Chinese, simplified and traditional. The words are model-written. See en.yml and common.yml for what each list is for.
# Each character is a token.
with_common: true
parts:
  agreeing: 是的 | 对的 | 對的 | 好的
  declining: 不是 | 不要 | 不用 | 不行 | 不了
  pleasant: 请 | 請 | (谢谢 | 謝謝 | 多谢 | 多謝 | 感谢 | 感謝) (你 | 您)? | 麻烦 (你 | 您)? | 麻煩 | 你好 | 您好 | 不好意思
  speaking: 我 | 你 | 您 | 们 | 們 | 想 | 是 | 吗 | 嗎 | 呢 | 吧 | 这 | 這 | 叫 | 帮 | 幫 | 一下 | 可以 | 需要
  small: <speaking> | 的 | 了 | 要 | 那 | 个 | 個 | 把 | 给 | 給 | 在 | 和 | 就 | 还是 | 還是 | 先 | 能 | 啊 | 呀 | 啦 | 哦 | 现在 | 現在
  asking: 什么 | 什麼 | 怎么 | 怎麼 | 如何 | 为什么 | 為什麼 | 哪 | 谁 | 誰 | 多少 | 几点 | 幾點
  not: 不 | 没 | 沒 | 别 | 別
  but: 但是 | 不过 | 不過 | 可是
  stop: 取消 | 停止 | 终止 | 終止 | 撤销 | 撤銷
  particle: 啊 | 呀 | 啦 | 哦 | 吧 | 的 | 嘞 | 哈 | 滴 | 呢

script: [Han]
or: 或
and: 和
question: …* (<asking> | 吗 | 嗎)
skipping: 跳过 | 跳過 | 没有 | 沒有 | 不知道 | 无 | 無
finishing: (没有 | 沒有 | 没事 | 沒事 | 没 | 不用) 了 | 就这些 | 就這些 | 再见 | 再見 | 拜拜
polarity:
  outright: 是 | 确认 | 確認 | 确定 | 確定
  acknowledging: 好的
  "yes":
    - 是 | 对 | 對 | 好 | 很好 | 太好了 | 行 | 嗯 | 恩 | 可以 | 要 | 有 | 当然 | 當然 | 没问题 | 沒問題 | 没错 | 沒錯 | 不错 | 不錯 | 正确 | 正確
    - 我? (同意 | 确认 | 確認 | 确定 | 確定 | 愿意 | 願意 | 接受) | 真的 | 就这样办 | 一定
  with_yes: <particle> | 了 | 那 | 就这样 | 就這樣 | 继续 | 繼續
  "no":
    - no | 不 | 当然不 | 當然不 | 否 | 不对 | 不對 | 不好 | 不可以 | 不必 | 错 | 錯 | 没有 | 沒有 | 拒绝 | 拒絕 | 不正确 | 不正確
    - (我 | 先 | 暂时 | 暫時 | 当然 | 當然 | 绝对 | 絕對 | 还是)? 不 (同意 | 要 | 用 | 需要 | 想 | 想要 | 可能 | 愿意 | 願意 | 行 | 是)
  with_no: <particle> | 了 | 抱歉 | 对不起 | 對不起
  # "Enough", and a no that is itself denied.
  neither: (好了 | 行了 | 不是不 …* | 没有不 …* | 没有错 | 沒有錯 | 不要不 …* | 要不 …*) ,?
  reservation: 如果 | 要是 | 只要 | 除非 | 等 | 先 | 改 | 明天 | 可能 | 也许 | 吗 | 嗎
  undoing: 删除 | 刪除 | 关闭 | 關閉
  hedging: 行了 | 好了 ,? 好了
text:
  sentence: 请 | 請
  no_answer: 不知道 | 随便 | 隨便 | 等一下 | 等等 | 帮助 | 幫助
framing:
  time: 分
time:
  on_the_hour: (点 | 點) (钟 | 鐘 | 整)?
  minutes: {半: 30}
  whole_from: 0
  parts_of_day: {"上午 | 早上 | 早晨 | 凌晨": morning, "中午": midday, "下午": pm, "晚上 | 傍晚 | 今晚": evening}
request:
  asking: …* (<asking> | 吗 | 嗎)
  cancel:
    says: 算了 | 退出 | 停 | 停下 | 结束 | 結束 | 放弃 | 放棄 | 不 想? (办 | 辦 | 弄 | 继续 | 繼續 | 转 账? | 轉 帳? | 汇 | 匯 | 付 | 买 | 買 | 订 | 訂 | 寄) 了
    beside: 全部 | 操作
    unless: …* (<asking> | 吗 | 嗎)
  repeat: {says: 再 (说 | 說) 一 (遍 | 次) | 重复 | 重複}
  skip: {says: 跳过 | 跳過, beside: 问题 | 問題}
  handoff: {says: 人工 | 真人 | 客服, beside: 转 | 轉 | 找 | 接 | 服务 | 服務}
  unwanting: 不 (想 | 要 | 用 | 需要 | 打算) | 无需 | 無需
  forbidding: 别 | 別
  not_forbidding: 忘
  undoing: 删 | 刪 | 关 (闭 | 掉) | 關 (閉 | 掉) | 退 | 冻结 | 凍結 | 挂失 | 掛失
naming:
  stating: 是 | 为 | 為
  in_english: {密码 | 密碼: [password, passcode, pin], 卡 | 卡号 | 卡號: [card], 账号 | 帳號 | 账户 | 帳戶: [account]}
switching:
  cue: 用 | 说 | 說 | 讲 | 講 | 切换 | 切換 | 换 | 換 | 改
  beside: 成 | 到 | 为 | 為 | 会 | 會 | 回答 | 交流
  topics: 语言 | 語言 | 翻译 | 翻譯 | 课 | 課
