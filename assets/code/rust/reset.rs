let s = $scene; //? !full
let offset = target - start;
let «!formula: mut »shot = None; //? !full
let «!formula|speed: mut »shot = Err(NoShot::TooFar); //? full !angle|formula !limits|speed
let is_steep = pitch(offset) «angle: >= s.angle»«!angle: > s.max_angle» * TO_RADIANS; //? full angle|limits !speed !formula
let mut shot = Err(if is_steep { NoShot::TooClose } else { NoShot::TooFar }); //? full angle|limits !speed !formula
// Whether the target may lie under every allowed arc.
let mut is_under = «speed: pitch(offset) > s.max_angle * TO_RADIANS»«!speed: true»; //? full limits !time
let mut least_excess = f32::INFINITY; //? has_best_effort limits
let mut skipped = 0; //? skip
