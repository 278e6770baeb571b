//! A tally as JSON, as CSV and as text.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{CardInSquad, CardRecord, MapRecord, Record, Tally, Worth};
use crate::content::{Problem, write_csv};
use crate::engine::{PerPlayer, counted};

fn record_json(name: &str, record: Record) -> Value {
    json!({ "name": name, "wins": record.wins, "losses": record.losses, "rate": record.rate(), "interval": record.interval() })
}

fn card_figures(card: CardRecord) -> [(&'static str, f64); 6] {
    [
        ("fielded", card.fielded as f64),
        ("kills", card.kills as f64),
        ("damage", card.damage()),
        ("damage_per_point", card.damage_per_point()),
        ("survival", card.survival()),
        ("survival_per_point", card.survival_per_point()),
    ]
}

fn worth_figures(card: &CardInSquad, worth: Worth) -> [(&'static str, f64); 5] {
    [
        ("points", card.points.into()),
        ("with", worth.with.rate()),
        ("without", worth.without.rate()),
        ("gain", worth.gain()),
        ("margin", worth.margin()),
    ]
}

impl Tally {
    pub fn to_json(&self) -> Value {
        let map = |(name, map): (&String, &MapRecord)| {
            let sides: Vec<Value> = map
                .sides
                .iter()
                .map(|(side, record)| record_json(side, *record))
                .collect();
            let deaths: Vec<Value> = map
                .deaths
                .iter()
                .map(|([x, y, z], count)| json!([x, y, z, count]))
                .collect();
            json!({ "name": name, "sides": sides, "deaths": deaths })
        };
        let card = |(name, &card): (&String, &CardRecord)| {
            let mut row = json!({ "name": name, "fielded": card.fielded, "kills": card.kills });
            for (key, figure) in &card_figures(card)[2..] {
                row[key] = json!(figure);
            }
            row
        };
        let worth = |(card, &worth): (&CardInSquad, &Worth)| {
            let mut row = json!({ "squad": card.squad, "card": card.name });
            for (key, figure) in worth_figures(card, worth) {
                row[key] = json!(figure);
            }
            row["points"] = json!(card.points);
            row
        };
        json!({
            "games": self.games,
            "wins": self.wins,
            "intervals": PerPlayer::from_fn(self.wins.len(), |player| self.seat(player).interval()),
            "draws": self.draws,
            "unfinished": self.unfinished,
            "mean_rounds": self.mean_rounds(),
            "rounds": self.rounds,
            "endings": self.endings,
            "squads": self.squads.iter().map(|(name, record)| record_json(name, *record)).collect::<Vec<_>>(),
            "maps": self.maps.iter().map(map).collect::<Vec<_>>(),
            "cards": self.cards.iter().map(card).collect::<Vec<_>>(),
            "worth": self.worth.iter().map(worth).collect::<Vec<_>>(),
            "uses": self.uses.iter().collect::<BTreeMap<_, _>>(),
        })
    }

    /// The tally as CSV with a row for each figure, which suits a pivot table.
    pub fn to_csv(&self) -> Result<String, Problem> {
        let mut rows = vec![
            ["table", "map", "name", "measure", "value"]
                .map(String::from)
                .to_vec(),
        ];
        let mut add = |table: &str, map: &str, name: &str, figures: &[(&str, f64)]| {
            let row = |(measure, value): &(&str, f64)| {
                [table, map, name, measure, &value.to_string()].map(String::from)
            };
            rows.extend(figures.iter().map(row).map(Vec::from));
        };
        let figures = |record: Record| {
            let [low, high] = record.interval();
            let wins = record.wins as f64;
            let losses = record.losses as f64;
            [
                ("wins", wins),
                ("losses", losses),
                ("rate", record.rate()),
                ("low", low),
                ("high", high),
            ]
        };
        let totals = [
            ("games", self.games),
            ("draws", self.draws),
            ("unfinished", self.unfinished),
        ];
        add(
            "total",
            "",
            "",
            &totals.map(|(measure, count)| (measure, count as f64)),
        );
        for player in self.wins.players() {
            let name = (player as u8).to_string();
            add("seat", "", &name, &figures(self.seat(player)));
        }
        for (name, record) in &self.squads {
            add("squad", "", name, &figures(*record));
        }
        for (name, &count) in &self.endings {
            add("ending", "", name, &[("games", count as f64)]);
        }
        for (name, &count) in &self.rounds {
            add("rounds", "", &name.to_string(), &[("games", count as f64)]);
        }
        for (name, card) in &self.cards {
            add("card", "", name, &card_figures(*card));
        }
        for (card, &worth) in &self.worth {
            add("worth", "", &card.to_string(), &worth_figures(card, worth));
        }
        for (rule, times) in self.uses.iter() {
            add("use", "", rule, &[("times", times as f64)]);
        }
        for (map, record) in &self.maps {
            for (name, record) in &record.sides {
                add("side", map, name, &figures(*record));
            }
            for ([x, y, z], &count) in &record.deaths {
                add(
                    "deaths",
                    map,
                    &format!("{x} {y} {z}"),
                    &[("units", count as f64)],
                );
            }
        }
        write_csv(rows)
    }

    /// The tally as text for a terminal. `seats` names who sat in each seat.
    pub fn to_text(&self, seats: &PerPlayer<&str>) -> String {
        let endings: Vec<String> = self
            .endings
            .iter()
            .map(|(ending, count)| format!("{count} {ending}"))
            .collect();
        let mut lines = vec![format!(
            "{}, {:.1} rounds on average: {}",
            counted(self.games, "battle", "battles"),
            self.mean_rounds(),
            endings.join(", ")
        )];
        let line = |name: &str, record: Record| {
            format!("{:>8}  {:<18}{name}", record.wins, record.to_string())
        };
        lines.push("\n    wins  rate (95% interval)".into());
        let seats_differ = seats.windows(2).any(|pair| pair[0] != pair[1]);
        if seats_differ || self.squads.len() == 1 {
            lines.extend(
                seats
                    .players()
                    .map(|player| line(seats[player], self.seat(player))),
            );
        }
        if self.squads.len() > 1 {
            for (name, record) in &self.squads {
                lines.push(line(name, *record));
            }
        }
        for (map, map_record) in &self.maps {
            for (side, record) in &map_record.sides {
                lines.push(line(&format!("{map}, {side} side"), *record));
            }
        }
        lines.push("\n  damage  per 10 points  survives  per 10 points".into());
        lines.extend(self.cards.iter().map(|(name, card)| {
            let damage = card.damage_per_point() * 10.0;
            let survival = card.survival_per_point() * 1000.0;
            format!(
                "{:>8.1}{damage:>15.2}{:>9.0}%{survival:>14.0}%  {name}",
                card.damage(),
                card.survival() * 100.0
            )
        }));
        if !self.worth.is_empty() {
            lines.push("\n  wins with  without  gain".into());
        }
        for (card, worth) in &self.worth {
            let [with, without] = [worth.with, worth.without].map(|record| 100.0 * record.rate());
            let gain = worth.to_string();
            lines.push(format!("{with:>10.0}%{without:>8.0}%  {gain:<10}{card}"));
        }
        let unused: Vec<&str> = self.uses.unused().collect();
        if !unused.is_empty() {
            lines.push(format!("\nNever used: {}", unused.join("; ")));
        }
        lines.join("\n")
    }
}
