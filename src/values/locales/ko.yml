# Korean. The words are model-written. See en.yml and common.yml for what each list is for.
with_common: true
parts:
  agreeing: 네 | 예 | 응 | 넵 | 넹 | 네네 | ㅇㅇ
  declining: 아니요 | 아니오 | 아뇨 | 아니 | 아니야 | 아니에요 | 아닙니다 | ㄴㄴ
  pleasant: 감사합니다 | 감사해요 | 고맙습니다 | 고마워요 | 고마워 | 주세요 | 부탁합니다 | 부탁드립니다 | 부탁해요 | 제발 | 안녕하세요
  speaking: 저는 | 제가 | 제 | 나는 | 내 | 싶어요 | 싶습니다 | 싶어 | …입니다 | 해주세요 | 해줘 | 할게요 | 할래요 | 있어요
  small: <speaking> | 저 | 이 | 그 | 이거 | 그거 | 좀 | 그냥 | 해 | 줘 | 지금
  asking: 뭐 | 뭐예요 | 무엇… | 무슨 | 왜 | 어떻게 | 어디… | 언제… | 누구… | 얼마…
  not: 안 | 못 | 않… | 마세요 | 마 | 말고
  but: 하지만 | 그런데 | 근데
  stop: 취소 | 취소요 | 취소해… | 취소할… | 취소합니다 | 취소하고 | 중지 | 중단 | 그만 | 그만해… | 그만할… | 멈춰…

script: [Hangul]
or: 또는
and: 및
question: …* (<asking> | …나요 | …까요 | …습니까)
skipping: 건너뛰기 | 없어요 | 없습니다 | 없음 | 몰라요
polarity:
  "yes":
    - 그래 | 그래요 | 그럼요 | 그렇습니다 | 맞아 | 맞아요 | 맞습니다 | 좋아 | 좋아요 | 좋습니다 | 물론 | 물론이죠 | 물론입니다 | 당연하죠 | 오케이 | ㅇㅋ
    - 알겠습니다 | 알겠어요 | 알았어 | 알았어요 | 확인 | 확인합니다 | 동의 | 동의합니다 | 동의해요 | (그렇게 | 진행) (해 | 해주세요 | 해줘) | 진행해 | 진행해주세요
  # Alone, these decline as often as they agree.
  with_yes: 괜찮아요 | 괜찮습니다 | 괜찮아 | 해 | 해주세요
  "no":
    - no | 노 | 싫어 | 싫어요 | 싫습니다 | 안 (돼 | 돼요 | 됩니다 | 해요 | 할래요 | 할게요) | 안돼 | 안돼요 | 안됩니다 | 틀려요 | 틀렸어요 | 틀립니다
    - 필요 (없어 | 없어요 | 없습니다) | 동의하지 (않습니다 | 않아요) | 거절합니다 | 절대 (아니요 | 안 돼요) | 하지 (마 | 마세요)
  with_no: 괜찮아요 | 괜찮습니다 | 괜찮아 | 됐어요 | 됐습니다 | 죄송합니다 | 지금은
  reservation: …면 | 나중에 | 먼저 | 잠깐… | 잠시… | 내일 | 아마
framing:
  time: 분
time:
  on_the_hour: 시
  minutes: {반: 30}
  whole_from: 0
  parts_of_day: {"오전 | 아침 | 새벽": morning, "낮": midday, "오후": pm, "저녁 | 밤": evening}
request:
  asking: …* (<asking> | …나요 | …까요 | …습니까)
  cancel: {says: 종료 | 관둘게요, beside: 전부 | 다}
  repeat: {says: 다시 (말해… | 말씀해… | 한번), beside: 말해… | 말씀해…}
  skip: {says: 건너뛰… | 건너뛸… | 스킵, beside: 질문}
  handoff: {says: 상담원… | 상담사…, beside: 연결… | 바꿔… | 통화…}
  unwanting: 싶지 않… | 원하지 않… | 필요 없… | 안 (할래… | 할게…) | …지 (마 | 마세요 | 말아…) | 싫어…
  calling_off: …* <stop>
  undoing: 취소… | 삭제… | 해지… | 정지… | 꺼…
switching:
  cue: 말해… | 대답해… | 바꿔… | 변경… | 해주세요 | 해줘
  topics: 언어… | 번역…
