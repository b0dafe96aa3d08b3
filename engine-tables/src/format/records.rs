//! The section of records.

use shakmaty::{ByColor, Color};

use super::{
    Malformed, Parsed,
    bytes::{Input, put_text, put_varint},
};
use crate::{Ladder, LadderCount, Record, Records, Shares, Value, WinnerRecords};

pub(super) fn encode(records: &Records) -> Vec<u8> {
    let mut bytes = Vec::new();
    for color in Color::ALL {
        let shares = records.shares[color];
        for number in [shares.wins, shares.draws, shares.losses, shares.distinct_ladders] {
            put_varint(&mut bytes, number);
        }
        bytes.push(records.winners[color].is_some().into());
        if let Some(all) = &records.winners[color] {
            for record in [&all.longest_fresh, &all.longest, &all.most_outcomes, &all.highest_cost]
            {
                put_varint(&mut bytes, record.value.into());
                put_text(&mut bytes, &record.fen);
            }
        }
    }
    if records.ladders.iter().any(Option::is_some) {
        for listed in records.ladders.iter() {
            encode_ladders(listed.as_deref().unwrap_or_default(), &mut bytes);
        }
    }
    bytes
}

fn encode_ladders(listed: &[LadderCount], bytes: &mut Vec<u8>) {
    put_varint(bytes, listed.len() as u64);
    for LadderCount { ladder, positions } in listed {
        put_varint(bytes, *positions);
        put_varint(bytes, ladder.runs().len() as u64);
        for run in ladder.runs() {
            put_varint(bytes, run.to.plies().into());
            put_varint(bytes, run.value.plies().map_or(0, |plies| u64::from(plies) + 1));
        }
    }
}

pub(super) fn decode(bytes: &[u8]) -> Parsed<Records> {
    fn record(input: &mut Input) -> Parsed<Record> {
        Ok(Record { value: input.varint()?, fen: input.text()?.to_owned() })
    }
    let input = &mut Input(bytes);
    let (mut shares, mut winners) = (ByColor::default(), ByColor::default());
    for color in Color::ALL {
        shares[color] = Shares {
            wins: input.varint()?,
            draws: input.varint()?,
            losses: input.varint()?,
            distinct_ladders: input.varint()?,
        };
        if input.u8()? != 0 {
            winners[color] = Some(WinnerRecords {
                longest_fresh: record(input)?,
                longest: record(input)?,
                most_outcomes: record(input)?,
                highest_cost: record(input)?,
            });
        }
    }
    let mut ladders = ByColor::default();
    if !input.is_empty() {
        for color in Color::ALL {
            ladders[color] = Some(repeated(input, decode_ladder)?).filter(|all| !all.is_empty());
        }
    }
    Ok(Records { winners, shares, ladders })
}

fn decode_ladder(input: &mut Input) -> Parsed<LadderCount> {
    let positions = input.varint()?;
    let ends = repeated(input, |input| {
        let last_clock = input.varint()?;
        let value = match input.varint::<u16>()?.checked_sub(1) {
            None => Value::Draw,
            Some(plies) if plies % 2 == 0 => Value::Loss(plies / 2),
            Some(plies) => Value::Win(plies.div_ceil(2)),
        };
        Ok((last_clock, value))
    })?;
    Ok(LadderCount { ladder: Ladder::of_ends(ends).ok_or(Malformed)?, positions })
}

fn repeated<T>(input: &mut Input, decode: impl Fn(&mut Input) -> Parsed<T>) -> Parsed<Vec<T>> {
    (0..input.varint::<u8>()?).map(|_| decode(input)).collect()
}
