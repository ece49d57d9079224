# Fifteen flows that each answer with their own id. The examples are model-written.
flows:
  check_balance:
    description: Tell the user how much money is in their account.
    examples:
      - what is my balance
      - how much money do I have
      - show me my account balance
      - how much is in my savings account
      - what do I have left to spend
      - balance on my current account please
      - how much cash is in the account
      - tell me my available funds
    run_pattern_completed: false
    steps: [action: utter_check_balance]
  send_money:
    description: Send money to another person.
    examples:
      - send money to a friend
      - I want to make a transfer
      - transfer fifty pounds to my sister
      - wire some money to my landlord
      - move money to someone else's account
      - send cash to my brother
      - make a transfer to another person
      - can you send money for me
    run_pattern_completed: false
    steps: [action: utter_send_money]
  pay_bill:
    description: Pay a household bill.
    examples:
      - pay my electricity bill
      - I want to pay a bill
      - settle the water bill
      - pay the phone bill for me
      - my gas bill needs paying
      - help me pay my internet bill
      - pay this month's utility bills
      - take care of my heating bill
    run_pattern_completed: false
    steps: [action: utter_pay_bill]
  block_card:
    description: Block a card that is lost or stolen.
    examples:
      - I lost my card
      - my card was stolen
      - block my card
      - freeze my debit card
      - someone took my wallet with my card
      - I can't find my bank card
      - lock my card right now
      - report a missing card
    run_pattern_completed: false
    steps: [action: utter_block_card]
  order_card:
    description: Apply for a credit card.
    examples:
      - apply for a credit card
      - I want a new credit card
      - how do I get a credit card
      - sign me up for a credit card
      - start a credit card application
      - can I have a rewards credit card
      - open a credit card account
      - I'd like my first credit card
    run_pattern_completed: false
    steps: [action: utter_order_card]
  change_pin:
    description: Change a card's PIN.
    examples:
      - change my PIN
      - I forgot my PIN
      - reset my PIN number
      - I need a new PIN
      - set a different PIN
      - my PIN doesn't work
      - choose another PIN code
      - update the PIN for my card
    run_pattern_completed: false
    steps: [action: utter_change_pin]
  list_transactions:
    description: Show recent transactions.
    examples:
      - show my recent transactions
      - what did I buy last week
      - list my latest purchases
      - see my transaction history
      - what have I spent lately
      - show the last ten transactions
      - what went out of my account yesterday
      - my recent spending please
    run_pattern_completed: false
    steps: [action: utter_list_transactions]
  dispute_charge:
    description: Dispute a charge that the user does not recognise.
    examples:
      - I don't recognise this charge
      - dispute a charge
      - I was charged twice
      - there is a fraudulent charge
      - that purchase wasn't me
      - report fraud on my account
      - a shop overcharged me
      - challenge a wrong charge
    run_pattern_completed: false
    steps: [action: utter_dispute_charge]
  find_branch:
    description: Find the nearest branch.
    examples:
      - where is the nearest branch
      - find a branch near me
      - is there a branch in town
      - directions to your closest office
      - locate a branch
      - which branch is closest
      - where can I visit you in person
      - address of my local branch
    run_pattern_completed: false
    steps: [action: utter_find_branch]
  opening_hours:
    description: Tell the opening hours.
    examples:
      - when are you open
      - what are your opening hours
      - are you open on Sunday
      - what time do you close
      - when do you open in the morning
      - holiday opening times
      - how late are you open
      - are you closed today
    run_pattern_completed: false
    steps: [action: utter_opening_hours]
  exchange_rate:
    description: Give an exchange rate.
    examples:
      - what is the exchange rate
      - how many euros to the pound
      - convert dollars to yen
      - today's rate for Swiss francs
      - currency exchange rates
      - how much is a dollar in euros
      - what's the pound worth in pesos
      - rate for buying foreign currency
    run_pattern_completed: false
    steps: [action: utter_exchange_rate]
  apply_loan:
    description: Apply for a personal loan.
    examples:
      - I need a loan
      - apply for a personal loan
      - can I borrow some money
      - get a loan for a car
      - how much could I borrow
      - start a loan application
      - I'd like to take out a loan
      - lend me money for a kitchen
    run_pattern_completed: false
    steps: [action: utter_apply_loan]
  change_address:
    description: Change the user's home address.
    examples:
      - change my address
      - I have moved house
      - update my home address
      - my address is wrong
      - I live somewhere new
      - send my post to a new address
      - correct my postal address
      - edit my mailing address
    run_pattern_completed: false
    steps: [action: utter_change_address]
  close_account:
    description: Close an account.
    examples:
      - close my account
      - I want to leave this bank
      - shut down my savings account
      - end my account with you
      - how do I close an account
      - terminate my account
      - I no longer need this account
      - get rid of my old account
    run_pattern_completed: false
    steps: [action: utter_close_account]
  travel_notice:
    description: Note that the user will be abroad.
    examples:
      - I am going abroad
      - set a travel notice
      - I'll be travelling next week
      - tell the bank about my trip
      - add a travel alert
      - I'm off to Spain on holiday
      - note that I will be overseas
      - let you know I'm flying to Japan
    run_pattern_completed: false
    steps: [action: utter_travel_notice]
responses:
  utter_check_balance: [text: "=check_balance"]
  utter_send_money: [text: "=send_money"]
  utter_pay_bill: [text: "=pay_bill"]
  utter_block_card: [text: "=block_card"]
  utter_order_card: [text: "=order_card"]
  utter_change_pin: [text: "=change_pin"]
  utter_list_transactions: [text: "=list_transactions"]
  utter_dispute_charge: [text: "=dispute_charge"]
  utter_find_branch: [text: "=find_branch"]
  utter_opening_hours: [text: "=opening_hours"]
  utter_exchange_rate: [text: "=exchange_rate"]
  utter_apply_loan: [text: "=apply_loan"]
  utter_change_address: [text: "=change_address"]
  utter_close_account: [text: "=close_account"]
  utter_travel_notice: [text: "=travel_notice"]
