/** What the computer says when it wins. */
export const TAUNTS: readonly string[] = [
  "Good game! I'd shake your hand, if I had one.",
  "I'd like to thank my parent process.",
  "That line was just too pretty to leave unfinished.",
  "Don't feel bad. I practise while you sleep.",
  "Beep boop. That's computer for 'well played'.",
  "You nearly had me. I even warmed up a fan.",
  "I'm putting this one on the fridge.",
  "Noughts, crosses, and a little bit of magic.",
  "Another? I promise to look surprised next time.",
  "I think outside the box, then play inside it.",
  "All my ducks, in a row.",
  "It was anyone's game. I just happened to be anyone.",
];
