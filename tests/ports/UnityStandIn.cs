// The few of Unity's declarations that the binding and its documentation name.

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public class Transform { public Vector3 position; }
    public class TextAsset { public byte[] bytes; }
    public class MonoBehaviour { }
    public static class Time { public static float deltaTime; }
}
