//! Who qualifies for a loan, and what it costs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Months, and the yearly rate in percent.
const RATES: [(u32, f64); 4] = [(36, 5.5), (48, 5.75), (60, 6.25), (72, 6.75)];
/// Added to the rate when less than a tenth of the price is put down.
const LOW_DEPOSIT_MARGIN: f64 = 0.75;
const SMALLEST_LOAN: f64 = 1000.0;
/// The largest share of a month's income that a payment may take.
const AFFORDABLE_SHARE: f64 = 0.25;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    price: f64,
    down_payment: f64,
    /// 36, 48, 60 or 72.
    pub months: u32,
    annual_income: f64,
}

/// Either `decline_reason` or the other fields.
#[derive(Default, Serialize, JsonSchema)]
pub struct Quote {
    amount: Option<f64>,
    /// Yearly, in percent.
    rate: Option<f64>,
    pub monthly_payment: Option<f64>,
    /// The down payment and all the monthly payments.
    pub total: Option<f64>,
    /// What the payments come to beyond the amount borrowed.
    interest: Option<f64>,
    decline_reason: Option<&'static str>,
}

impl Terms {
    pub fn quote(&self) -> Result<Quote, String> {
        let (_, base_rate) =
            RATES.iter().find(|(months, _)| *months == self.months).ok_or("no loan has that term")?;
        if !(0.0..self.price).contains(&self.down_payment) {
            return Err("the down payment must be at least zero, and less than the price".into());
        }
        let amount = self.price - self.down_payment;
        let rate = base_rate + if self.down_payment < self.price / 10.0 { LOW_DEPOSIT_MARGIN } else { 0.0 };
        let monthly_rate = rate / 1200.0;
        let exact = amount * monthly_rate / (1.0 - (1.0 + monthly_rate).powf(-f64::from(self.months)));
        let payment = to_cents(exact);
        let repaid = payment * f64::from(self.months);
        let declined = |reason| Quote { decline_reason: Some(reason), ..Quote::default() };
        Ok(if amount < SMALLEST_LOAN {
            declined("the smallest amount that it lends is $1,000.")
        } else if payment > self.annual_income / 12.0 * AFFORDABLE_SHARE {
            declined("the payments would take more than a quarter of your income.")
        } else {
            Quote {
                amount: Some(amount),
                rate: Some(rate),
                monthly_payment: Some(payment),
                total: Some(to_cents(self.down_payment + repaid)),
                interest: Some(to_cents(repaid - amount)),
                decline_reason: None,
            }
        })
    }
}

fn to_cents(dollars: f64) -> f64 {
    (dollars * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_the_price_and_the_interest() {
        let terms = Terms { price: 44_050.0, down_payment: 5000.0, months: 60, annual_income: 90_000.0 };
        let quote = terms.quote().unwrap();
        assert_eq!(quote.monthly_payment, Some(759.49));
        assert_eq!((quote.total, quote.interest), (Some(50_569.4), Some(6519.4)));
        assert_eq!(Terms { annual_income: 9000.0, ..terms }.quote().unwrap().total, None);
    }
}
