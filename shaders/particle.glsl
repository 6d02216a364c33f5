in vec4 origin_and_birth, velocity_and_life, colour_and_size;

uniform vec3 physics;
#define gravity physics.x
#define drag physics.y
#define loop_time physics.z
#define looping (loop_time > 0.0)

const float BOUNCE = 0.35;  // the share of its speed that a particle keeps on its one bounce

struct Flight {
    vec3 position;
    float airborne;  // seconds spent moving
    float spent;  // the share of its life that has gone
    bool alive;
};

Flight fly() {
    float life = velocity_and_life.w, age = time - origin_and_birth.w;
    age = looping ? min(age, mod(age, loop_time)) : age;
    vec3 position = origin_and_birth.xyz, velocity = velocity_and_life.xyz;
    float airborne = age;
    if (gravity > 0.0) {
        float landing_speed = sqrt(velocity.y * velocity.y + 2.0 * gravity * position.y);
        float landing = (velocity.y + landing_speed) / gravity;
        airborne = min(age, landing + 2.0 * BOUNCE * landing_speed / gravity);
        float since = airborne - landing;
        position.y = since < 0.0
            ? position.y + (velocity.y - 0.5 * gravity * age) * age
            : (BOUNCE * landing_speed - 0.5 * gravity * since) * since;
        velocity.y = 0.0;
    }
    position += velocity * (drag > 0.0 ? (1.0 - exp(-drag * airborne)) / drag : airborne);
    return Flight(position, airborne, age / life, age >= 0.0 && age < life);
}
