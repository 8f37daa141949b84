//! Functions on numbers, and conversions to the primitive types.

use super::Needs::{All, Tops};
use super::collections::retype;
use super::{Call, Function, MANY};
use crate::terraform::eval::Value;
use crate::terraform::eval::data::computed;
use crate::terraform::eval::limits::{Outcome, error};

pub const FUNCTIONS: &[Function] = &[
    ("abs", 1, 1, All, |call| call.give(call[0].need_number()?.abs())),
    ("ceil", 1, 1, All, |call| call.give(call[0].need_number()?.ceil())),
    ("floor", 1, 1, All, |call| call.give(call[0].need_number()?.floor())),
    ("log", 2, 2, All, |call| call.give(computed(call[0].need_number()?.log(call[1].need_number()?))?)),
    ("max", 1, MANY, All, |call| fold(call, call.arguments, f64::max)),
    ("min", 1, MANY, All, |call| fold(call, call.arguments, f64::min)),
    ("parseint", 2, 2, All, |call| {
        let base = u32::try_from(call[1].need_whole()?).ok().filter(|base| (2..=36).contains(base));
        let digits = call.text(0)?;
        match base.and_then(|base| i128::from_str_radix(&digits, base).ok()) {
            Some(number) => call.give(number as f64),
            None => error("the string is not a number in that base"),
        }
    }),
    ("pow", 2, 2, All, |call| call.give(computed(call[0].need_number()?.powf(call[1].need_number()?))?)),
    ("signum", 1, 1, All, |call| call.give(call[0].need_whole()?.signum() as f64)),
    ("sum", 1, 1, All, |call| fold(call, call[0].need_list()?, |sum, next| sum + next)),
    ("tobool", 1, 1, Tops, |call| retype(call, |value| Ok(value.need_flag()?.into()))),
    ("tonumber", 1, 1, Tops, |call| retype(call, |value| Ok(value.need_number()?.into()))),
    ("tostring", 1, 1, Tops, |call| retype(call, |value| Ok(value.need_text()?.into()))),
];

fn fold(call: &Call, values: &[Value], combine: fn(f64, f64) -> f64) -> Outcome {
    match values.iter().map(Value::need_number).collect::<Outcome<Vec<_>>>()?.into_iter().reduce(combine) {
        Some(number) => call.give(computed(number)?),
        None => error("the list is empty"),
    }
}
