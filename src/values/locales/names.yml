# What each language is called in itself, in English, and in others that it is often offered beside. The words are
# model-written. See en.yml for how patterns are written.
ar: arabic | arabisch | árabe | arabe | arabo | arapça | арабск… | العربية | بالعربية | للعربية | عربي | بالعربي | 阿拉伯语
cs: czech | tschechisch | checo | tchèque | ceco | tsjechisch | tcheco | česky | čeština | češtinu | češtině | češtiny | czesku
da: danish | dänisch | danés | danois | danese | deens | dinamarquês | dansk | danska
de: >-
  german | deutsch | alemán | allemand | lallemand | tedesco | duits | alemão | tysk | tyska | niemiecku | niemiecki | německy | němčinu
  | немецк… | німецьк… | almanca… | jerman | đức | जर्मन | الألمانية | بالألمانية | 德语 | 德文 | ドイツ語 | 독일어…
el: greek | griechisch | griego | grec | greco | grieks | grego | ελληνικά
en: >-
  english | englisch | inglés | anglais | langlais | inglese | linglese | engels | inglês | engelsk | engelska | angielsku | angielski
  | anglicky | angličtin… | английск… | англійськ… | ingilizce… | inggris | tiếng anh | अंग्रेज़ी | अंग्रेजी | इंग्लिश | الإنجليزية
  | بالإنجليزية | للإنجليزية | إنجليزي | بالإنجليزي | 英语 | 英文 | 英語 | 영어…
es: >-
  spanish | spanisch | español | castellano | espagnol | lespagnol | spagnolo | spaans | espanhol | spansk | spanska | hiszpańsku | испанск…
  | ispanyolca… | 西班牙语 | スペイン語 | 스페인어…
fi: finnish | finnisch | finés | finnois | finlandese | fins | finlandês | finska | suomi | suomeksi
fr: >-
  french | französisch | francés | français | francese | frans | francês | fransk | franska | francusku | французск… | fransızca… | الفرنسية
  | بالفرنسية | 法语 | 法文 | フランス語 | 프랑스어…
he: hebrew | hebräisch | hebreo | hébreu | ebraico | hebreeuws | hebraico | עברית | בעברית
hi: hindi | हिंदी | हिन्दी
hu: hungarian | ungarisch | húngaro | hongrois | ungherese | hongaars | magyar | magyarul
id: indonesian | indonesisch | indonesio | indonésien | indonesiano | indonésio | bahasa indonesia
it: italian | italienisch | italiano | litaliano | italien | litalien | italiaans | włosku | итальянск… | italyanca… | 意大利语 | イタリア語
ja: japanese | japanisch | japonés | japonais | giapponese | japans | japonês | японск… | 日本語 | 日语 | 日文 | 일본어…
ko: korean | koreanisch | coreano | coréen | koreaans | корейск… | 한국어… | 한국말… | 韩语 | 韩文 | 韓国語
nb: norwegian | norwegisch | noruego | norvégien | norvegese | noors | norueguês | norsk | norska | bokmål
nl: dutch | niederländisch | holländisch | neerlandés | holandés | néerlandais | olandese | nederlands | vlaams | holandês
pl: polish | polnisch | polaco | polonais | polacco | pools | polonês | polski | polsku | polsky | польск… | польськ…
pt: portuguese | portugiesisch | portugués | portugais | portoghese | portugees | português | 葡萄牙语 | ポルトガル語
ro: romanian | rumänisch | rumano | roumain | rumeno | roemeens | romeno | română | românește
ru: russian | russisch | ruso | russe | russo | rosyjsku | русск… | російськ… | rusça… | 俄语 | ロシア語
sv: swedish | schwedisch | sueco | suédois | svedese | zweeds | svenska | svensk
th: thai | thailändisch | tailandés | thaï | ไทย | ภาษาไทย
tr: turkish | türkisch | turco | turc | turks | türkçe… | турецк… | التركية
uk: ukrainian | ukrainisch | ucraniano | ukrainien | ucraino | oekraïens | ukraińsku | українськ… | украинск…
vi: vietnamese | vietnamesisch | vietnamita | vietnamien | vietnamees | tiếng việt
zh: >-
  chinese | mandarin | chinesisch | chino | chinois | cinese | chinees | chinês | китайск… | 中文 | 汉语 | 漢語 | 普通话 | 中国語 | 중국어…
