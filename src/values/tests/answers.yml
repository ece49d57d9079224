# How answers are read. Today is Tuesday 2027-03-02, and the locale is `en` unless one is given.
#
# A question has a `type` (a currency's code stands for money), and may have a `name`, a `description`, what it `asks`, its
# `flow`, `min`, `max`, `pattern`, `percent_of`, `values` and `choices`. Its texts are under what they come to: `is` a value, `maybe` one of some values
# that are read back, `unfit` for a reason, or `no_answer`.
a confirmation:
  type: bool
  asks: Send $50 to Ann?
  flow: Send money to someone.
  is:
    - - true
      - ["yes", "Yes!", "y", "k", "ok", "👍", "👍🏽", "yes please", "Sure, go ahead", "That's right, thanks", "sounds good to me", "do it",
         "Yep, send the money", "Yes, that's okay", "sure, why not", "I confirm", "yes please send $50 to Ann", actually yes, "that works for me", "I'm fine with that"]
    - - false
      - ["no", "No, thanks", "nope", "👎", "absolutely not", "not now", "That's not right", the information is incorrect, "I don't think so", "no I'm good", "don't"]
  no_answer:
    [is that ok, is that right, are you sure, "yes?", "ok?", "I'm all good", "I'm good thanks", "that's okay", ok so, "right, so",
     yes but not now, yes if it's free, yes tomorrow, "yes, half", "yes, to Bob", "yes, send $60 to Ann", "yes send $50 to Bob", ok cancel, ok bye, "sure, wait", "yes...", yeah right,
     yeah no, good morning, happy birthday, thanks, please, I want my money, I'm not sure, no idea, no problem, maybe, I guess,
     "fine, I'll think about it", "ok, that's steep", "no, go ahead", "can you do it", "50", "👍 👎", "not ok?"]

a cancellation:
  type: bool
  asks: Cancel the order?
  flow: Cancel an order.
  is: [[true, ["Yes, cancel it", yes cancel the order, do it]], [false, ["no", "don't"]]]
  maybe: {cancel it: [true], please cancel the order: [true]}
  no_answer: [cancel, "yes, cancel the card", I need it, I want it, book it, I will take it, carry on, I don't want it]

a possession:
  type: bool
  asks: Do you have insurance?
  is: [[true, [I have insurance, "yes, I have"]], [false, [I don't have insurance, I don't have any, not anymore]]]
  no_answer: [I have a question, I don't have time]

a deed:
  {type: bool, asks: "Thanks. Did you report it?", is: [[true, [I did]], [false, [i didnt]]], no_answer: [I will, did I]}
a deed that is not the last question:
  {type: bool, asks: "Did you know that it is free? Shall I book it?", no_answer: [I did]}

a booking that could be cancelled:
  type: bool
  asks: Shall I book it? You can cancel later.
  flow: Book a table.
  no_answer: ["ok, cancel it"]

an amount in a float:
  type: float
  name: amount
  asks: How much?
  flow: Send money to someone.
  is:
    - [50.0, ["50", "$50", fifty, "50 dollars", "send 50 please", "I'd like to send $50", "how about 50?", "50, not 60"]]
    - [0.5, [50 cents, 50c, point five, ".5", "0.5"]]
    - [20.5, [twenty dollars and fifty cents, $20 and 50 cents, twenty and a half]]
    - [-40.0, ["-40", "–40", "−40", "-$40", "$-40", minus forty]]
    - [500000.0, [half million, half a million, 500k, 5 lakh, five hundred thousand]]
    - [250.0, [two hundred and fifty, a quarter of a thousand, two and a half hundred]]
    - [1000.5, ["1,000.50", "1.000,50"]]
    - [100000.0, ["1,00,000"]]
    - [0.0, [nothing, zero]]
  maybe:
    2 mil: [2000000.0]
    a couple hundred: [200.0]
    five oh: [5.0]
    $1.5m: [1500000.0]
    half of 600: [600.0]
    about 50: [50.0]
    under $500: [500.0]
    "50?": [50.0]
    ~50: [50.0]
    "50+": [50.0]
    12,50: [12.5]
    1 500: [1500.0]
    "007": [7.0]
    500 yen: [500.0]
    99p: [0.99]
    use my card ending 421: [421.0]
    my daughter is 12: [12.0]
    I am 25: [25.0]
    call me back at 9: [9.0]
  unfit:
    too_long: ["9876543210987655", "123456789012345678901234567890123"]
  no_answer:
    [give me 5 minutes, 10%, five fifty, twenty twenty, 50 and 50, 3 times 40, 50 or 60, 50-60, "not 50", I don't want to send 50, thanks a million, that one,
     one moment, "Do I need a credit score over 700?", can I send 500, is 50 ok, "1,2,3", 50 a month, hundreds]

dollars:
  type: USD
  min: 1
  max: 100000
  is:
    - [50, ["50", $50, 50 bucks, USD 50, US$50, "50.00"]]
    - [1000.5, ["$1,000.50", one thousand dollars and fifty cents]]
    - [1100, [1.1k]]
  maybe: {"1.500": [1.5, 1500]}
  unfit:
    other_currency: [€50, A$50, C$50, 50 euros, 500 yen, 99p, CAD 50, ₩5000]
    too_precise: ["1.2345"]
    too_low: ["0.50", "-5"]
    too_high: [a million]

pounds:
  type: GBP
  locale: en-GB
  is: [[0.99, [99p]], [20.5, ["£20.50", 20 pounds 50p]], [20, [twenty quid]]]
  unfit: {other_currency: [$20, 50 cents]}

euros in German:
  type: EUR
  locale: de
  is: [[1000.5, ["1.000,50 €", "1000,50"]], [1000, ["1.000 €", "1.000", "EUR 1000"]]]
  maybe: {"1,500": [1.5, 1500], "12.50": [12.5], 2 billion: [2000000000000]}
  no_answer: [fifty]

a float in German:
  type: float
  locale: de
  name: Betrag
  is: [[1000.0, ["1.000 €"]], [1.5, ["1,50"]]]

French and Swiss marks:
  {type: EUR, locale: fr, is: [[1500.5, ["1 500,50 €"]]]}
Swiss marks:
  {type: CHF, locale: de-CH, is: [[1500.5, ["CHF 1'500.50"]]]}

a count:
  type: integer
  name: guests
  asks: For how many people?
  flow: Book a table for some nights out.
  min: 1
  max: 12
  is:
    - [4, ["4", four, "4.0", four of us, There are 4 of us, a table for four please, "4 people in total", I have 4 guests]]
    - [1, [just one, one person]]
    - [12, [a dozen]]
  maybe: {at least 4: [4], 4 nights: [4], 4 dogs: [4], $4: [4], I have 4: [4]}
  unfit: {not_whole: ["2.5"], too_low: ["0"], too_high: ["40"]}
  no_answer: [2 adults and 3 children]

a term:
  type: categorical
  values: [36, 48, 60]
  description: The length of the loan, in months.
  is: [[48, ["48", 48 months, four years, the second one]], [36, [3 years, the first]], [60, [the last one]]]
  maybe: {"3": [60]}
  unfit: {not_a_choice: [7 years, "50"]}
  no_answer: [ten days]

a yearly income:
  type: USD
  name: annual_income
  is: [[72000, [6k a month, $6000/month, I earn 72000, 72k per year]]]
  no_answer: [72000 an hour]

a weight:
  {type: float, asks: "How heavy is it in kg?", is: [[20.0, [20 kilos, 20kg]], [0.5, [500g]]], no_answer: [40 lbs, 3 miles]}
a yearly distance:
  {type: float, description: "Miles per year.", is: [[12000.0, [12000 miles a year, 1000 miles a month]]]}

a tip in cents:
  {type: float, description: "The tip, in cents.", is: [[50.0, ["50"]]], maybe: {$2: [2.0]}}

a date:
  type: date
  asks: Which day?
  is:
    - ["2027-03-02", [today, Tuesday, the 2nd, this afternoon]]
    - ["2027-03-03", [tomorrow, "Tomorrow, please", on Wednesday]]
    - ["2027-03-05", [Friday, this Friday, 5 March, March 5th, the fifth of March, Fri 5 Mar 2027, "2027-03-05", in 3 days, "March 5, 2027"]]
    - ["2027-03-12", [the 12th, Friday next week, 12th of this month]]
    - ["2027-03-08", [next Monday]]
    - ["2027-03-15", [a week on Monday]]
    - ["2027-03-17", [two weeks tomorrow]]
    - ["2027-03-09", [next Tuesday, in a week]]
    - ["2027-03-25", [25/3, 3/25/2027, 25.3.27]]
    - ["2027-04-01", [the 1st, the first of next month]]
    - ["2028-02-29", [29 February]]
    - ["2027-12-31", [New Year's Eve]]
  maybe:
    5/3: ["2027-03-05", "2027-05-03"]
    next Friday: ["2027-03-05", "2027-03-12"]
    Monday 5 March: ["2027-03-05", "2027-03-08"]
    "12": ["2027-03-12"]
    before Friday: ["2027-03-05"]
    Friday at the earliest: ["2027-03-05"]
  unfit: {impossible: [30 February, 31 April 2027, "2027-02-29", 31/31, the 32nd]}
  no_answer: [any day but Monday, not Friday, Monday or Tuesday, next week, March, are you open on Friday, in 3 working days, the second one]

a check-in:
  type: date
  asks: What day do you check in?
  is: [["2027-03-05", [checking in Friday, we arrive on Friday]]]
  no_answer: [check out Friday, we leave on Friday]
a pickup:
  {type: date, name: pickup_date, flow: Arrange a rental., no_answer: [drop off on Friday, return it Friday]}

a British date:
  {type: date, locale: en-GB, is: [["2027-03-05", [5/3, 05/03/27]]], maybe: {3/25: ["2027-03-25"]}}
an American date:
  {type: date, locale: en-US, is: [["2027-05-03", [5/3]]]}
a Canadian date:
  {type: date, locale: en-CA, maybe: {5/3: ["2027-03-05", "2027-05-03"]}}
a date in English in Brazil:
  {type: date, locale: en-BR, is: [["2027-03-05", [5/3]]]}

a past date:
  type: past date
  locale: en-GB
  is: [["2027-02-26", [Friday, last Friday, 4 days ago]], ["2027-02-12", [the 12th]], ["2026-12-25", [25 December]], ["1960-03-05", [5/3/60, 5 March 60]]]

a date within limits:
  {type: date, min: today, max: in 30 days, is: [["2027-04-01", [1 April]]], unfit: {too_low: [yesterday], too_high: [2 April]}}

a time:
  type: time
  is:
    - ["17:15", [quarter past five in the afternoon, "17:15", 5:15pm, 5.15 p.m., at 5 15 pm, five fifteen in the evening, afternoon 5:15]]
    - ["06:35", [25 to 7 am, "06:35"]]
    - ["12:00", [noon, 12 pm, "12:00"]]
    - ["00:00", [midnight, 12 am, 12 at night]]
    - ["23:45", [quarter to midnight]]
    - ["02:05", [two oh five at night]]
    - ["09:20", [in 20 minutes]]
  maybe:
    "6": ["06:00", "18:00"]
    "10:30": ["10:30", "22:30"]
    half past six: ["06:30", "18:30"]
    after 5pm: ["17:00"]
    5 to 7 pm: ["18:55"]
  unfit: {impossible: ["25:00", "7:75 pm", "17:00 am"]}
  no_answer: [in the morning, 2 to 4 pm, not 5pm, 3pm or 4pm]

a time in opening hours:
  {type: time, min: "08:00", max: "18:30", is: [["10:30", ["10:30"]]], maybe: {"6": ["18:00"]}, unfit: {too_high: [9 pm]}}
a German time:
  {type: time, locale: de, is: [["09:30", ["9:30"]], ["14:30", [14h30]]], maybe: {"6": ["06:00", "18:00"]}}

a British phone:
  type: phone
  locale: en-GB
  is:
    - ["+442079460123", [020 7946 0123, +44 20 7946 0123, +44 (0)20 7946 0123, "0044 20 7946 0123", "my number is (020) 7946-0123"]]
    - ["+390612345678", [+39 06 1234 5678]]
  maybe: {020 7946 0123 ext 12: ["+442079460123"]}
  unfit: {unreadable: ["020 7946", "+999 1234567"]}
  no_answer: ["12", I have no phone]

a phone with no region:
  {type: phone, is: [["+14155552671", [+1 415 555 2671]]], maybe: {415-555-2671: ["+14155552671"]}, unfit: {unreadable: [020 7946 0123]}}

an email:
  type: email
  is: [[Ann.O-Neill+x@example.com, [Ann.O-Neill+x@EXAMPLE.com, "It's Ann.O-Neill+x@example.com.", "my email is Ann.O-Neill+x@example.com, thanks"]]]
  maybe: {my boss has bo@example.com: [bo@example.com]}
  unfit: {unreadable: [ann@example, ann@@example.com, "ann@[127.0.0.1]"]}
  no_answer: [ann at example dot com, not bo@example.com]

a payee:
  type: text
  name: payee
  asks: Who is it for?
  flow: Send money to someone.
  is:
    - [Will Smith, [Will Smith, "Will Smith, please", It's for Will Smith, send it to Will Smith., "Yes, Will Smith"]]
    - [Maria de la Cruz, [Maria de la Cruz]]
    - [Jan van der Berg, [Jan van der Berg]]
    - [Marks and Spencer, [Marks and Spencer]]
    - [My Linh Tran, [My Linh Tran]]
    - [An Nguyen, [An Nguyen]]
    - [Hi Tech Ltd, [Hi Tech Ltd]]
    - [Acme Inc., [Acme Inc.]]
    - [Jean-Luc O'Neill, [Jean-Luc O'Neill]]
    - [/RFB/2024-117, [/RFB/2024-117]]
    - [bob jones, [bob jones, the payee is bob jones]]
    - [Bob, [Bob., for Bob, For Bob, um Bob, pay Bob]]
  maybe:
    It Ends With Us: [It Ends With Us]
    Im Yoona: [Yoona, Im Yoona]
    Bob, 50 dollars: ["Bob, 50 dollars"]
    Bob tomorrow: [Bob tomorrow]
    To Lam: [Lam, To Lam]
    Right to Play: [Play, Right to Play]
    will smith: [will smith]
    it's urgent: [urgent]
    thanks for helping: [helping]
    "no": ["no"]
    It's for my sister Grace: [It's for my sister Grace]
    I am in London: [I am in London]
    any day but Monday: [any day but Monday]
  no_answer: ["is there parking?", is there parking, who wrote this, what is my balance, What Is My Balance, show me my payees, flip a coin, hello, thanks, "...", brb, help, one moment]

a place:
  type: text
  name: city
  asks: Where are you going?
  is:
    - [Newcastle upon Tyne, [Newcastle upon Tyne, "I'm going to Newcastle upon Tyne", in Newcastle upon Tyne]]
    - ["221B Baker Street, London NW1 6XE", ["221B Baker Street, London NW1 6XE"]]
  maybe: {anywhere but Leeds: [anywhere but Leeds], not Leeds: [not Leeds]}

an origin:
  {type: text, name: city, asks: "Where are you flying from?", is: [[leeds, [from leeds]]], no_answer: [to Leeds, I'm going to Leeds]}
an account to pay into:
  type: categorical
  name: to_account
  flow: Transfer money from one place to another.
  values: [savings, checking]
  is: [[savings, [I'd like to use savings]]]
  no_answer: [from savings]
a name that the question leads in to:
  type: text
  name: name
  asks: What name is the booking under?
  is: [[smith, [under smith, put it under smith, my name's smith]]]
  maybe: {probably smith: [probably smith], just smith: [just smith]}
  no_answer: [mine, any, forgot]

a room:
  {type: categorical, asks: "Which room?", values: [single, double], is: [[double, [a double, double room please]]]}

a blood group:
  type: categorical
  values: [A+, A-, B+, O-]
  is: [[A-, [A-, a-, "it's A-"]], [B+, [B+]]]
  maybe: {B: [B+]}
  no_answer: [B-, AB+]

a size:
  type: categorical
  values: [small, large, extra large, "don't know"]
  is:
    - [large, [LARGE, "large, please", "I'd like the large one", "2", number two, the second one, "not small, large"]]
    - [extra large, [extra large, extra]]
    - [small, [the first, "1"]]
  maybe: {large if you have it: [large]}
  no_answer: [small or large, not large, know, medium, "5", that one, is large bigger, just a second, one second]

an appointment:
  type: text
  choices: {Check-up on Tuesday 9 March: a1, Filling on Tuesday 16 March: a2, Café visit on Friday 2 April: a3}
  is: [[a1, [the check-up, checkup, "the 9th", Mar 9, a1 please, the first one, a1, "9 March"]], [a2, [filling, the second one, the 2nd one]], [a3, [cafe, Friday, the last one, the Friday one]]]
  maybe: {Tuesday: [a1, a2], "2": [a3, a2], the 2nd: [a3, a2], the 1st: [a1]}
  no_answer: [b1, Monday, March 2, 9pm, not the filling, after Friday, the fourth one]

a time to choose:
  type: time
  choices: {9:30 AM: "09:30", 2:15 PM: "14:15"}
  is: [["14:15", [quarter past two, "14:15", "2:15", the second one]], ["09:30", ["9:30", half past nine]]]
  unfit: {not_a_choice: [3 pm, 2pm, 9am]}

a side:
  {type: categorical, values: [Left, Right], is: [[Right, [right]]], no_answer: [ok, "yes", sure thing]}
a yes or a no by another name:
  {type: categorical, values: ["yes", "no"], is: [["yes", [sure thing, 👍]], ["no", [not now]]], no_answer: [is that ok]}
a car:
  {type: categorical, asks: "What size of car?", values: [Small, Medium], no_answer: [two cars, I'd like 2]}

toppings:
  type: list
  choices: {Ham: ham, Salt and pepper: salt, Olives: olives}
  is: [[[ham, olives], [ham and olives, "ham, olives"]], [[salt], [salt and pepper]]]
  no_answer: [ham and eggs]

a time in Chinese:
  type: time
  locale: zh
  is: [["15:00", [下午3点]], ["15:30", [下午3点半, 下午3点30分, "15:30"]], ["09:00", [上午9点, "9:00"]]]
  maybe: {3点: ["03:00", "15:00"]}
a time in Japanese: {type: time, locale: ja, is: [["15:00", [午後3時]], ["09:30", [午前9時半]]]}
a time in Korean: {type: time, locale: ko, is: [["15:00", [오후 3시]], ["15:30", [오후 3시 반]]]}

a postcode:
  type: code
  pattern: "[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}"
  name: postcode
  is: [[SW1A 1AA, [SW1A 1AA, sw1a 1aa, "my postcode is SW1A 1AA, thanks"]], [LS11AB, [ls11ab]]]
  maybe: {we moved to LS1 1AB recently: [LS1 1AB]}
  no_answer: [London, SW1A, XSW1A 1AAB, "is it SW1A 1AA?", not SW1A 1AA]

a code that may be all letters:
  type: code
  pattern: "[A-Z0-9]{4,6}"
  is: [[AB12CD, [ab12cd please]], [QXZT, [QXZT, "it's QXZT"]]]
  maybe: {qxzt: [QXZT]}
  no_answer: [cancel, CANCEL, stop, help, skip, please, which one mate]

a code in figures:
  type: code
  pattern: "[0-9]{5}"
  name: zip_code
  is: [["02134", ["02134", "zip 02134", "it's 02134."]]]
  maybe: {"$30000": ["30000"], under 30000: ["30000"]}
  no_answer: ["2134", "021345", "02134 or 02135", A02134]

a share of a price:
  type: USD
  name: down_payment
  percent_of: 44055
  is:
    - [4405.5, ["10%", ten percent, "10 % down", "I can put down 10% of the price"]]
    - [5506.88, ["12.5%"]]
    - [22027.5, [half, half down]]
    - [10, ["10", "$10"]]
    - [0, [no down payment, no money down, "I can't really put anything down"]]
  no_answer: ["no", no idea, no payment yet, "10% a year"]

a limit:
  {type: USD, name: max_budget, no_answer: [no budget, no max budget]}

a share of nothing known:
  {type: USD, name: down_payment, no_answer: ["10%"]}

a term of a loan:
  type: integer
  name: loan_term
  description: In months.
  choices: {36 months: 36, 48 months: 48, 60 months: 60}
  is: [[48, [over four years, spread over 48 months, the middle one]], [60, [the longest]], [36, [the shortest one, the top one]]]

a length of time that is no term:
  {type: integer, name: days_ill, description: In days., maybe: {over 3 days: [3]}}
