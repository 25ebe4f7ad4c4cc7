const ADJECTIVES = `Agile Amber Azure Bold Brave Breezy Bright Brisk Calm Cheery Clever Coral Cosmic Cosy Crafty Curious
  Dapper Daring Deft Eager Early Fair Fancy Fleet Frosty Gentle Glad Golden Grand Happy Hardy Honest Humble Jade Jaunty
  Jolly Keen Kind Lively Loyal Lucky Lunar Mellow Merry Mighty Misty Neat Nimble Noble Patient Plucky Polite Proud Quick
  Quiet Rapid Silver Snowy Solar Steady Sunny Swift Wise Witty`.split(/\s+/);
const ANIMALS = `Alpaca Badger Bear Bison Camel Cheetah Condor Crane Cricket Deer Dolphin Dove Eagle Egret Elk Falcon
  Ferret Finch Fox Gazelle Gecko Giraffe Hare Hawk Heron Ibex Ibis Iguana Jaguar Kestrel Koala Lark Lemur Leopard Lion
  Llama Lynx Magpie Marmot Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Parrot Pelican Penguin Puffin
  Puma Quail Raven Robin Salmon Seal Sparrow Swan Tiger Toucan Wren`.split(/\s+/);

/** A name for a new player that says nothing about them, such as `Brisk Otter`. */
export function newNickname(): string {
  return [ADJECTIVES, ANIMALS].map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
}
