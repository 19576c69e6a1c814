/** What stands for the unknown: a faint grid in the dark, and in first person the sky when it is overhead. */
import { BackSide, Group, Mesh, PlaneGeometry, ShaderMaterial, SphereGeometry, Vector3 } from 'three'

export const VOID = 0x090c13

const VERTEX = /* glsl */ `
  varying vec3 vAt;
  void main() {
    vAt = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`

const GRID = /* glsl */ `
  varying vec3 vAt;
  uniform vec3 shift;
  void main() {
    vec2 at = (vAt.xz + shift.xz) / 4.0, lines = abs(fract(at + 0.5) - 0.5) / fwidth(at);
    float ink = (1.0 - min(min(lines.x, lines.y), 1.0)) * (1.0 - smoothstep(10.0, 90.0, length(vAt)));
    gl_FragColor = vec4(vec3(0.035, 0.047, 0.075) + ink * vec3(0.05, 0.07, 0.1), 1.0);
  }`

const SKY = /* glsl */ `
  varying vec3 vAt;
  uniform float day;
  void main() {
    float up = normalize(vAt).y;
    vec3 sky = mix(vec3(0.07, 0.1, 0.2), mix(vec3(0.62, 0.76, 0.92), vec3(0.3, 0.52, 0.88), up), day);
    gl_FragColor = vec4(mix(vec3(0.035, 0.047, 0.075), sky, smoothstep(-0.02, 0.3, up)), 1.0);
  }`

export class Backdrop {
  private readonly uniforms = { shift: { value: new Vector3() }, day: { value: 1 } }
  private readonly shared = { uniforms: this.uniforms, vertexShader: VERTEX, depthWrite: false }
  private readonly grid = new Mesh(
    new PlaneGeometry(180, 180).rotateX(-Math.PI / 2),
    new ShaderMaterial({ ...this.shared, fragmentShader: GRID }),
  )
  private readonly sky = new Mesh(
    new SphereGeometry(200, 16, 12),
    new ShaderMaterial({ ...this.shared, fragmentShader: SKY, side: BackSide }),
  )
  readonly group = Object.assign(new Group().add(this.grid, this.sky), { renderOrder: -1 })

  /** `day` is from 0 to 1, or undefined to show no sky. */
  step(feet: Vector3, orbiting: boolean, day: number | undefined): void {
    this.group.position.copy(feet)
    this.uniforms.shift.value.set(feet.x % 4, 0, feet.z % 4)
    this.uniforms.day.value = day ?? 0
    this.grid.visible = orbiting
    this.sky.visible = !orbiting && day !== undefined
  }
}
