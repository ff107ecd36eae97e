why = "too far"  #? extras !angle !limits|speed
why = "too close" if pitch(target - start) >= angle * TO_RADIANS else "too far"  #? extras angle
why = "too close" if pitch(target - start) > max_angle * TO_RADIANS else "too far"  #? extras limits !speed
_is_under = «speed: pitch(target - start) > max_angle * TO_RADIANS»«!speed: true»  #? extras limits
_nearest = (target - start).normalized() + UP  #? has_best_effort
_least = INF  #? has_best_effort
_excess = INF  #? has_best_effort limits
_skipped = 0  #? skip
_passed = {} if target_motion == target_velocity else {target: target_motion}  #? has_best_effort moving_target
shooter_velocity = shooter_motion  #? moving_shooter full|search
