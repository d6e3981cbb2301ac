//! What happens on a trial, and the part of it that an observer gets to see.

use std::fmt;
use std::hash::BuildHasher;
use std::str::FromStr;

use hashbrown::{DefaultHashBuilder, HashTable};
use noisy_newton_physics::Velocities;

use crate::ModelError;

/// The question that the observer answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Task {
    /// Is a heavier than b?
    #[default]
    Mass,
    /// Did a launch b?
    Causality,
}

impl Task {
    /// Every task.
    pub const ALL: [Self; 2] = [Self::Mass, Self::Causality];
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Mass => "mass",
            Self::Causality => "causality",
        })
    }
}

impl FromStr for Task {
    type Err = ModelError;
    fn from_str(text: &str) -> Result<Self, ModelError> {
        by_name("task", Self::ALL, text)
    }
}

/// Which velocities are hidden from view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occlusion {
    /// All four are seen.
    #[default]
    None,
    /// Both velocities before contact are hidden.
    Initial,
    /// Both velocities after contact are hidden.
    Final,
    /// One velocity is hidden, by its place in [`Velocities::NAMES`].
    One(usize),
}

impl Occlusion {
    /// Whether the velocity at this place in [`Velocities::NAMES`] is hidden.
    pub fn hides(self, velocity: usize) -> bool {
        match self {
            Self::None => false,
            Self::Initial => velocity < 2,
            Self::Final => velocity >= 2,
            Self::One(hidden) => velocity == hidden,
        }
    }
}

impl fmt::Display for Occlusion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::None => "none",
            Self::Initial => "initial",
            Self::Final => "final",
            Self::One(hidden) => Velocities::NAMES.get(*hidden).unwrap_or(&"none"),
        })
    }
}

impl FromStr for Occlusion {
    type Err = ModelError;
    fn from_str(text: &str) -> Result<Self, ModelError> {
        let [u_a, u_b, v_a, v_b] = [0, 1, 2, 3].map(Self::One);
        by_name("occluded", [Self::None, Self::Initial, Self::Final, u_a, u_b, v_a, v_b], text)
    }
}

/// What observers were told about the masses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Masses {
    /// That they are equal.
    Equal,
    /// Nothing.
    Free,
}

impl fmt::Display for Masses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Equal { "equal" } else { "free" })
    }
}

impl FromStr for Masses {
    type Err = ModelError;
    fn from_str(text: &str) -> Result<Self, ModelError> {
        by_name("masses", [Self::Equal, Self::Free], text)
    }
}

fn by_name<T: Copy + fmt::Display, const N: usize>(
    name: &str,
    all: [T; N],
    text: &str,
) -> Result<T, ModelError> {
    let found = all.into_iter().find(|option| option.to_string().eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| ModelError::UnknownOption {
        name: name.into(),
        value: text.into(),
        options: all.iter().map(T::to_string).collect(),
    })
}

/// What an observer sees on one trial. An occluded velocity is absent, so no model can read it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stimulus {
    /// u_a, u_b, v_a and v_b in cm/s; `None` where occluded.
    pub seen: [Option<f64>; 4],
    /// The distance between the objects when a stops, in cm.
    pub gap: f64,
    /// The time from a's stopping to b's starting, in s.
    pub delay: f64,
    /// The velocity of the background, in cm/s.
    pub background: f64,
    /// What the instructions said of the masses, if that is recorded.
    pub masses: Option<Masses>,
    /// The logarithm of a's size over b's.
    pub log_size_ratio: f64,
    /// Whether there is a sound at the moment of contact.
    pub sound: bool,
}

impl Stimulus {
    /// The velocities, if all four are seen.
    pub fn velocities(&self) -> Option<Velocities> {
        let [u_a, u_b, v_a, v_b] = self.seen;
        Some([u_a?, u_b?, v_a?, v_b?].into())
    }

    /// A key that is equal exactly for equal stimuli. Adding zero turns −0 into 0.
    fn key(&self) -> [u64; 10] {
        let Self { seen, gap, delay, background, masses, log_size_ratio, sound } = *self;
        let [u_a, u_b, v_a, v_b] = seen.map(|velocity| velocity.unwrap_or(f64::INFINITY));
        let masses = masses.map_or(-1.0, |masses| f64::from(masses as u8));
        [u_a, u_b, v_a, v_b, gap, delay, background, masses, log_size_ratio, sound.into()]
            .map(|x| (x + 0.0).to_bits())
    }
}

impl From<Velocities> for Stimulus {
    fn from(velocities: Velocities) -> Self {
        Self { seen: <[f64; 4]>::from(velocities).map(Some), ..Self::default() }
    }
}

/// A stimulus with what the experimenter knows about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// What the observer sees.
    pub stimulus: Stimulus,
    /// All four velocities, occluded or not; NaN where one was not recorded.
    pub velocities: Velocities,
}

impl Scene {
    /// The scene with these velocities, some of them hidden, and the rest of `stimulus`.
    pub fn new(velocities: Velocities, occlusion: Occlusion, stimulus: Stimulus) -> Self {
        let all = <[f64; 4]>::from(velocities);
        let seen = std::array::from_fn(|j| (!occlusion.hides(j)).then_some(all[j]));
        Self { stimulus: Stimulus { seen, ..stimulus }, velocities }
    }

    /// Whether a was faster than b before contact; `None` if they were equal but for rounding.
    pub fn a_is_faster(&self) -> Option<bool> {
        let (a, b) = (self.velocities.u_a.abs(), self.velocities.u_b.abs());
        // The middle speeds of Todd & Warren's first experiment, 3.18 and 3.17, count as equal.
        ((a - b).abs() > 0.005 * a.max(b)).then_some(a > b)
    }
}

/// The distinct stimuli in order of first appearance, and each input's place among them.
pub fn merge_identical(stimuli: impl IntoIterator<Item = Stimulus>) -> (Vec<Stimulus>, Vec<usize>) {
    let (stimuli, hasher) = (stimuli.into_iter(), DefaultHashBuilder::default());
    // The table holds only places and hashes: stimuli are large, and there may be millions.
    let (mut distinct, mut known) = (Vec::<Stimulus>::new(), HashTable::<(usize, u64)>::new());
    let places = stimuli.map(|stimulus| {
        let (key, next) = (stimulus.key(), distinct.len());
        let hash = hasher.hash_one(key);
        let entry = known.entry(hash, |it| it.1 == hash && distinct[it.0].key() == key, |it| it.1);
        let (place, _) = *entry.or_insert((next, hash)).get();
        distinct.extend((place == next).then_some(stimulus));
        place
    });
    let places = places.collect();
    (distinct, places)
}
