//! Cards that change a roll are played before its dice, or kept for a later one.

use std::rc::Rc;

use crate::input::{Pair, Role};
use crate::plan::effect::{Moment, among};
use crate::plan::{Cues, Exchange, Node, Offer, Plan, State, Step};

/// The steps in which the owners decide, the attacker first. A script plays each at once, so it is not asked.
pub fn offer_cards(plan: &Plan, exchange: &mut Exchange) -> Vec<Rc<dyn Step>> {
    let mut steps: Vec<Rc<dyn Step>> = Vec::new();
    for owner in Role::BOTH.into_iter().filter(|&role| plan.orders[role].plays_best) {
        for roller in Role::BOTH {
            let bearing = exchange.volleys[roller].iter().fold(0, |set, volley| set | volley.effects);
            for card in among(&plan.effects, bearing).filter(|it| it.when == Moment::Roll && it.is_optional())
            {
                if (card.owner, card.subject) == (owner, roller) {
                    exchange.offered |= card.bit();
                    steps.push(Rc::new(Ask(card.place)));
                }
            }
        }
    }
    steps
}

struct Ask(u8);

impl Step for Ask {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let card = &plan.effects[usize::from(self.0)];
        let (role, army) = (card.subject, state.armies[card.subject]);
        let is_playable = state.granted() & army.ready & card.bit() != 0
            && card.has_units(&army.roster, &plan.forces[role]);
        if is_playable { Node::Decision(Pair::only(role, Offer::Hold(self.0))) } else { Node::PASS }
    }

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        if role != plan.effects[usize::from(self.0)].subject {
            cues.note(state.armies[role].view.grants & 1 << self.0);
        }
    }
}
